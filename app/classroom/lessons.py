"""Creating a lesson, reading what its tables have played, and deleting it."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import bindparam
from sqlmodel import Session, col, select

from app.classroom.codes import give_lesson_code
from app.classroom.plan import Plan, plan_of, stored
from app.db import Database
from app.db.tables.classroom import Lesson, LessonMatch, LessonTable
from app.library.revisions import delete_loose_revisions
from app.matches.log import MATCHES, MatchGame
from app.movelog import delete_games, new_token

_TABLES_AND_GAMES = (
    select(LessonTable, LessonMatch.game_id)
    .join(LessonMatch, col(LessonMatch.table_id) == LessonTable.id)
    .where(LessonTable.lesson_id == bindparam("lesson_id"))
    .order_by(col(LessonTable.number))
)


@dataclass(frozen=True)
class TableAtPlay:
    table: LessonTable
    games: list[MatchGame]  # oldest first


def create_lesson(session: Session, plan: Plan, now: datetime) -> Lesson:
    lesson = Lesson(
        handle=new_token(),
        key=new_token(),
        code=None,
        code_expires_at=now,
        plan=stored(plan),
        created_at=now,
    )
    give_lesson_code(session, lesson, now)
    session.add(lesson)
    return lesson


def tables_at_play(database: Database, lesson: Lesson) -> list[TableAtPlay]:
    """Removed ones too. At most three queries, however many there are."""
    with database.read() as session:
        rows = session.exec(_TABLES_AND_GAMES, params={"lesson_id": lesson.id})
        table_of = {game_id: table for table, game_id in rows}
    games = defaultdict(list)
    for game in MATCHES.load_all(database, table_of):
        games[table_of[game.id].id].append(game)
    tables = {table.id: table for table in table_of.values()}
    return [TableAtPlay(table, games[table.id]) for table in tables.values() if games[table.id]]


def delete_lesson(session: Session, lesson: Lesson) -> None:
    played = select(LessonMatch.game_id).where(LessonMatch.lesson_id == lesson.id)
    delete_games(session, session.exec(played).all())
    delete_loose_revisions(session, plan_of(lesson).own)
    session.delete(lesson)
