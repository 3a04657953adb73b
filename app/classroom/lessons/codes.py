"""Ways into a lesson: the short codes that a table types, and QR codes."""

import re
import secrets
from dataclasses import dataclass
from datetime import datetime, timedelta
from urllib.parse import urlsplit

import segno
from markupsafe import Markup
from sqlalchemy import exists
from sqlmodel import Session, col, select

from app.db.tables.classroom import Lesson, LessonTable
from app.web.network import NetworkAddress, is_this_machine_only, tablet_addresses
from app.web.visit import PageVisit

# No two that look alike, and no vowels to spell words with.
ALPHABET = "CDFHJKMNPRTVWX3479"
LENGTH = 6
LESSON_CODE_LASTS = timedelta(hours=24)  # so that a lesson can be made the day before
MOVE_CODE_LASTS = timedelta(minutes=10)


def as_code(typed: str) -> str:
    return re.sub(r"[\W_]", "", typed).upper()


def give_lesson_code(visit: PageVisit, session: Session, lesson: Lesson) -> None:
    lesson.code = _free_code(visit, session)
    lesson.code_expires_at = visit.now + LESSON_CODE_LASTS


def give_move_code(visit: PageVisit, session: Session, table: LessonTable) -> None:
    table.move_code = _free_code(visit, session)
    table.move_code_expires_at = visit.now + MOVE_CODE_LASTS
    table.moved_at = None


def lesson_with(session: Session, code: str, now: datetime) -> Lesson | None:
    query = select(Lesson).where(Lesson.code == code, Lesson.code_expires_at > now)
    return session.exec(query).first()


def table_with(session: Session, code: str, now: datetime) -> LessonTable | None:
    valid = col(LessonTable.move_code_expires_at) > now
    return session.exec(select(LessonTable).where(LessonTable.move_code == code, valid)).first()


def _free_code(visit: PageVisit, session: Session) -> str:
    """An expired code stays taken until its lesson is deleted. There are 34 million."""
    while True:
        code = "".join(secrets.choice(ALPHABET) for _place in range(LENGTH))
        visit.database.lock(session, f"code {code}")
        of_a_lesson = exists().where(col(Lesson.code) == code)
        of_a_table = exists().where(col(LessonTable.move_code) == code)
        if not session.exec(select(of_a_lesson | of_a_table)).one():
            return code


@dataclass(frozen=True)
class Invitation:
    site: str  # short, to be typed
    link: str

    @property
    def qr(self) -> Markup:
        code = segno.make_qr(self.link, error="m")
        return Markup(code.svg_inline(omitsize=True, border=4, light="#fff", svgclass="qr"))


def invitation(visit: PageVisit, path: str, lesson: Lesson | None = None) -> Invitation | None:
    """None when this server can only be reached from its own machine."""
    origin = visit.reachable_origin
    if origin is None:
        return None
    if lesson and lesson.network_address and (addresses := networks_to_pick(visit, lesson)):
        origin = origin.replace(urlsplit(origin).hostname or "", addresses[0].host, 1)
    return Invitation(origin.partition("://")[2] + visit.settings.base_path, origin + path)


def networks_to_pick(visit: PageVisit, lesson: Lesson) -> list[NetworkAddress]:
    """The laptop's addresses, with the one in use first. Only for the laptop's own browser."""
    if visit.settings.base_url or not is_this_machine_only(visit.request.url.hostname or ""):
        return []
    addresses = tablet_addresses(visit.settings)
    return sorted(addresses, key=lambda address: address.host != lesson.network_address)
