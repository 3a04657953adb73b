"""The short codes: to join a lesson, to take over a match, and for a substitute."""

import re
import secrets
from datetime import datetime, timedelta

from sqlalchemy import exists
from sqlmodel import Session, col, select

from app.classroom.lessons.storage import change_lesson
from app.db import Database
from app.db.tables.classroom import Lesson, LessonTable

# No two that look alike, and no vowels to spell words with.
ALPHABET = "CDFHJKMNPRTVWX3479"
LENGTH = 6
SUBSTITUTE_LENGTH = 12
LESSON_CODE_LASTS = timedelta(hours=24)  # so that a lesson can be made the day before
MOVE_CODE_LASTS = timedelta(minutes=10)
_FRESH_FOR = timedelta(hours=1)


def as_code(typed: str) -> str:
    return re.sub(r"[\W_]", "", typed).upper()


def give_lesson_code(database: Database, session: Session, lesson: Lesson, now: datetime) -> None:
    """Gives the lesson a code. A valid one is kept, since it may be written on the whiteboard."""
    if lesson.code_expires_at <= now:
        lesson.code = _free_code(database, session)
    lesson.code_expires_at = now + LESSON_CODE_LASTS


def renew_code(database: Database, lesson: Lesson, now: datetime) -> Lesson:
    """Extends the code when the facilitator opens the lesson. Most visits need no write."""
    if not lesson.ended and lesson.code_expires_at < now + LESSON_CODE_LASTS - _FRESH_FOR:
        with change_lesson(database, lesson.handle) as (session, lesson):
            give_lesson_code(database, session, lesson, now)
    return lesson


def give_move_code(database: Database, session: Session, table: LessonTable, now: datetime) -> None:
    table.move_code = _free_code(database, session)
    table.move_code_expires_at = now + MOVE_CODE_LASTS
    table.moved_at = None


def just_moved(table: LessonTable, now: datetime) -> bool:
    return table.moved_at is not None and now < table.moved_at + MOVE_CODE_LASTS


def lesson_with(session: Session, code: str, now: datetime) -> Lesson | None:
    query = select(Lesson).where(Lesson.code == code, Lesson.code_expires_at > now)
    return session.exec(query).first()


def table_with(session: Session, code: str, now: datetime) -> LessonTable | None:
    valid = col(LessonTable.move_code_expires_at) > now
    return session.exec(select(LessonTable).where(LessonTable.move_code == code, valid)).first()


def give_substitute_code(lesson: Lesson) -> None:
    """With each new key, so that replacing the lesson's link voids the code."""
    lesson.substitute_code = "".join(secrets.choice(ALPHABET) for _ in range(SUBSTITUTE_LENGTH))


def lesson_for_substitute(session: Session, code: str) -> Lesson | None:
    return session.exec(select(Lesson).where(Lesson.substitute_code == code)).first()


def _free_code(database: Database, session: Session) -> str:
    """An unused code, out of 34 million. An expired one stays taken until its lesson is deleted."""
    while True:
        code = "".join(secrets.choice(ALPHABET) for _place in range(LENGTH))
        database.lock(session, f"code {code}")
        of_a_lesson = exists().where(col(Lesson.code) == code)
        of_a_table = exists().where(col(LessonTable.move_code) == code)
        if not session.exec(select(of_a_lesson | of_a_table)).one():
            return code
