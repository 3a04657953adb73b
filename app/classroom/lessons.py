"""A lesson's set-up, creating it, reading what its tables have played, and deleting it."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from random import Random

from pydantic import TypeAdapter
from sqlalchemy import bindparam
from sqlmodel import Session, col, select

from app.classroom.codes import give_lesson_code
from app.db import Database
from app.db.tables.classroom import Lesson, LessonMatch, LessonTable
from app.library.deck_choice import DeckChoice
from app.library.revisions import delete_loose_revisions
from app.matches.log import MATCHES, MatchGame
from app.matches.starting import Past
from app.movelog import delete_games, new_token


@dataclass(frozen=True)
class LessonSetup:
    """Stored as it stands: a new field needs a default. The numbers are revisions."""

    choice: DeckChoice
    set_name: str
    language: str
    own: tuple[int, ...]  # the facilitator's scenarios
    unmet: tuple[int, ...]
    met: tuple[int, ...]  # by this class, in an earlier lesson
    easier: bool = False
    harder: bool = False
    same_order: bool = True
    minutes: int | None = None
    met_before: tuple[int, ...] = ()  # all that the class has met, in any set

    def deck_for_table(self, past: Past, random: Random) -> list[int]:
        deck = list(self.own)
        for part in (self.unmet, self.met):
            deck += part if self.same_order else random.sample(part, len(part))
        kept = (revision for revision in deck if revision not in past.skipped)
        return sorted(kept, key=set(past.met).__contains__)


_SETUPS = TypeAdapter(LessonSetup)


def setup_of(lesson: Lesson) -> LessonSetup:
    return _SETUPS.validate_json(lesson.plan)


def stored(plan: LessonSetup) -> str:
    return _SETUPS.dump_json(plan).decode()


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


def create_lesson(session: Session, plan: LessonSetup, now: datetime) -> Lesson:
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
    delete_loose_revisions(session, setup_of(lesson).own)
    session.delete(lesson)
