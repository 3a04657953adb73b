"""Ways into a lesson: the short codes that a table types, and QR codes."""

import re
import secrets
from dataclasses import dataclass
from datetime import datetime, timedelta

import segno
from markupsafe import Markup
from sqlmodel import Session, col, select, update

from app.db.tables.classroom import Lesson, LessonTable
from app.web.visit import PageVisit

# No two that look alike, and no vowels to spell words with.
ALPHABET = "CDFHJKMNPRTVWX3479"
LENGTH = 6
LESSON_CODE_LASTS = timedelta(hours=24)  # so that a lesson can be made the day before
MOVE_CODE_LASTS = timedelta(minutes=10)


def as_code(typed: str) -> str:
    return re.sub(r"[\W_]", "", typed).upper()


def give_lesson_code(session: Session, lesson: Lesson, now: datetime) -> None:
    lesson.code, lesson.code_expires_at = _free_code(session, now), now + LESSON_CODE_LASTS


def give_move_code(session: Session, table: LessonTable, now: datetime) -> None:
    table.move_code, table.move_code_expires_at = _free_code(session, now), now + MOVE_CODE_LASTS


def lesson_with(session: Session, code: str, now: datetime) -> Lesson | None:
    query = select(Lesson).where(Lesson.code == code, Lesson.code_expires_at > now)
    return session.exec(query).first()


def table_with(session: Session, code: str, now: datetime) -> LessonTable | None:
    valid = col(LessonTable.move_code_expires_at) > now
    return session.exec(select(LessonTable).where(LessonTable.move_code == code, valid)).first()


def _free_code(session: Session, now: datetime) -> str:
    while True:
        code = "".join(secrets.choice(ALPHABET) for _place in range(LENGTH))
        if not lesson_with(session, code, now) and not table_with(session, code, now):
            break
    # Take it from whoever had it last, if anyone.
    session.exec(update(Lesson).where(col(Lesson.code) == code).values(code=None))
    expired = col(LessonTable.move_code) == code
    session.exec(update(LessonTable).where(expired).values(move_code=None))
    return code


@dataclass(frozen=True)
class Invitation:
    site: str  # short, to be typed
    link: str

    @property
    def qr(self) -> Markup:
        code = segno.make_qr(self.link, error="m")
        return Markup(code.svg_inline(omitsize=True, border=4, light="#fff", svgclass="qr"))


def invitation(visit: PageVisit, path: str) -> Invitation | None:
    """None when this server can only be reached from its own machine."""
    origin = visit.reachable_origin
    if origin is None:
        return None
    return Invitation(origin.partition("://")[2] + visit.settings.base_path, origin + path)
