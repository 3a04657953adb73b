"""Games and lessons in which nothing has happened since a cut-off.

They are found without a lock, and checked again under one: a table may have come back since,
or another worker may have deleted them.
"""

from datetime import datetime

from sqlalchemy import ColumnElement, and_, exists
from sqlmodel import Session, col, select

from app.classroom.codes import LESSON_CODE_LASTS
from app.classroom.lessons import delete_lesson
from app.db.tables.classroom import Lesson, LessonMatch
from app.db.tables.movelog import GameRow, MoveRow
from app.movelog import delete_games

GAMES_AT_A_TIME = 10


def idle_games(session: Session, cutoff: datetime) -> list[int]:
    """A batch of those outside any lesson."""
    query = select(GameRow.id).where(_game_is_idle(cutoff), ~_in_a_lesson())
    return list(session.exec(query.limit(GAMES_AT_A_TIME)))


def delete_idle_games(session: Session, ids: list[int], cutoff: datetime) -> int:
    among = col(GameRow.id).in_(ids)
    _wait_for_taps(session, among)
    still_idle = session.exec(select(GameRow.id).where(among, _game_is_idle(cutoff))).all()
    delete_games(session, still_idle)
    return len(still_idle)


def idle_lessons(session: Session, cutoff: datetime) -> list[int]:
    """A batch is one lesson, since it goes whole."""
    return list(session.exec(select(Lesson.id).where(_lesson_is_idle(cutoff)).limit(1)))


def delete_idle_lessons(session: Session, ids: list[int], cutoff: datetime) -> int:
    played = select(LessonMatch.game_id).where(col(LessonMatch.lesson_id).in_(ids))
    _wait_for_taps(session, col(GameRow.id).in_(played))
    query = select(Lesson).where(col(Lesson.id).in_(ids), _lesson_is_idle(cutoff))
    still_idle = session.exec(query).all()
    for lesson in still_idle:
        delete_lesson(session, lesson)
    return len(still_idle)


def _game_is_idle(cutoff: datetime) -> ColumnElement[bool]:
    moved = exists().where(col(MoveRow.game_id) == GameRow.id, col(MoveRow.made_at) > cutoff)
    return and_(col(GameRow.started_at) <= cutoff, ~moved)


def _in_a_lesson() -> ColumnElement[bool]:
    return exists().where(col(LessonMatch.game_id) == GameRow.id)


def _lesson_is_idle(cutoff: datetime) -> ColumnElement[bool]:
    played = exists().where(
        col(LessonMatch.lesson_id) == Lesson.id,
        col(LessonMatch.game_id) == GameRow.id,
        ~_game_is_idle(cutoff),
    )
    no_new_code = col(Lesson.code_expires_at) <= cutoff + LESSON_CODE_LASTS
    return and_(col(Lesson.created_at) <= cutoff, no_new_code, ~played)


def _wait_for_taps(session: Session, games: ColumnElement[bool]) -> None:
    """On PostgreSQL, taps run beside other writers."""
    session.exec(select(GameRow.id).where(games).with_for_update()).all()
