"""What a poll reads to tell whether a lesson has news. Each is one small query."""

from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import Executable, Row, bindparam, func, select

from app.db import Database
from app.db.tables.classroom import Lesson, LessonMatch, LessonPhase, SchoolClass
from app.db.tables.movelog import MoveRow
from app.movelog import is_token

_lesson, _class = Lesson.core().c, SchoolClass.core().c
_match, _move = LessonMatch.core().c, MoveRow.core().c

_AT_HANDLE = _lesson.handle == bindparam("handle")
_MOVES = select(func.count()).where(_match.lesson_id == _lesson.id, _move.game_id == _match.game_id)
_PROGRESS = (
    select(_lesson.key, _class.key, _class.used_at, _lesson.version, _MOVES.scalar_subquery())
    .outerjoin(SchoolClass.core(), _class.id == _lesson.class_id)
    .where(_AT_HANDLE)
)
_VERSION_IN_PLAY = select(_lesson.version, _lesson.code_expires_at).where(
    _AT_HANDLE,
    _lesson.phase == LessonPhase.PLAYING.value,
    ~_lesson.projector_only,
    ~_lesson.debrief_open,
)
_SLIDE_TURNS = select(_lesson.slide_turns).where(_AT_HANDLE)


class Progress(NamedTuple):
    key: str
    class_key: str | None
    class_used_at: datetime | None
    version: int
    moves: int  # at all its tables


class VersionInPlay(NamedTuple):
    version: int
    code_expires_at: datetime


def read_progress(database: Database, handle: str) -> Progress | None:
    return Progress(*row) if (row := _read(database, _PROGRESS, handle)) else None


def read_version_in_play(database: Database, handle: str) -> VersionInPlay | None:
    """None unless the lesson's tables may play now."""
    return VersionInPlay(*row) if (row := _read(database, _VERSION_IN_PLAY, handle)) else None


def read_slide_turns(database: Database, handle: str) -> int | None:
    return int(row[0]) if (row := _read(database, _SLIDE_TURNS, handle)) else None


def _read(database: Database, query: Executable, handle: str) -> Row[*tuple[Any, ...]] | None:
    with database.engine.connect() as connection:
        return connection.execute(query, {"handle": handle}).first() if is_token(handle) else None
