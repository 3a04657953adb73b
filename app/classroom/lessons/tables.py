"""A lesson's tables, and the matches that they have played."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from sqlalchemy import Connection, bindparam, func, update
from sqlmodel import Session, col, select

from app import rules
from app.classroom.ways import Ways, way_chosen
from app.db import Database
from app.db.tables.classroom import Lesson, LessonMatch, LessonPhase, LessonTable
from app.matches.log import MATCHES, MatchGame
from app.web.problems import problem_for

_TABLES_AND_GAMES = (
    select(LessonTable, LessonMatch.game_id)
    .join(LessonMatch, col(LessonMatch.table_id) == LessonTable.id)
    .where(LessonTable.lesson_id == bindparam("lesson_id"))
    .order_by(col(LessonTable.number))
)


def time_limit_in(phase: str) -> rules.TimeLimit:
    if phase == LessonPhase.CLOSED:
        return rules.TimeLimit.STOP
    return rules.TimeLimit.FINISH_SCENARIO if phase == LessonPhase.ENDING else rules.TimeLimit.NONE


@dataclass(frozen=True)
class TableAtPlay:
    table: LessonTable
    games: list[MatchGame]  # oldest first

    @property
    def skipped(self) -> set[int]:
        return {revision for game in self.games for revision in game.state.skipped}

    def latest_match(self, lesson: Lesson) -> rules.Match:
        """The table's latest match, marked as over if the lesson's end has ended it."""
        return time_limit_in(lesson.phase).applied_to(self.games[-1].state)

    def encounters(self) -> Iterator[tuple[MatchGame, rules.Draw]]:
        """Each scenario that it met, once, with its first answer. Skipped ones are left out."""
        met: dict[int, tuple[MatchGame, rules.Draw]] = {}
        for game in self.games:
            standing = rules.scenarios_met(game.state)
            for draw in game.state.draws:
                has_answer = draw.revision in met and met[draw.revision][1].answer
                if not has_answer and (draw.answer or draw.revision in standing):
                    met[draw.revision] = (game, draw)
        skipped = self.skipped
        return (first for revision, first in met.items() if revision not in skipped)


def tables_at_play(database: Database, lesson: Lesson) -> list[TableAtPlay]:
    """A lesson's tables, including removed ones, in at most three queries."""
    with database.read() as session:
        rows = session.exec(_TABLES_AND_GAMES, params={"lesson_id": lesson.id})
        table_of = {game_id: table for table, game_id in rows}
    games = defaultdict(list)
    for game in MATCHES.load_all(database, table_of):
        games[table_of[game.id].id].append(game)
    tables = {table.id: table for table in table_of.values()}
    return [TableAtPlay(table, games[table.id]) for table in tables.values() if games[table.id]]


def tables_present(database: Database, lesson: Lesson) -> list[TableAtPlay]:
    return [at for at in tables_at_play(database, lesson) if not at.table.removed]


def count_tables(session: Session, lesson: Lesson) -> int:
    """Removed ones do not count."""
    present = select(func.count()).where(LessonTable.lesson_id == lesson.id)
    return session.exec(present.where(~col(LessonTable.removed))).one()


def find_table(session: Session, lesson: Lesson, number: int) -> LessonTable:
    query = select(LessonTable).where(LessonTable.lesson_id == lesson.id)
    if (table := session.exec(query.where(LessonTable.number == number)).first()) is None:
        raise problem_for(404)
    return table


def change_table(connection: Connection, table_id: int, **values: object) -> None:
    table = LessonTable.core()
    connection.execute(update(table).where(table.c.id == table_id), values)


def ways_at(tables: list[TableAtPlay]) -> Ways:
    ways = Ways()
    for at in tables:
        answered = (draw for game in at.games for draw in game.state.draws if draw.answer)
        ways.count(at.table.id, map(way_chosen, answered))
    return ways


def all_done(lesson: Lesson, tables: list[TableAtPlay]) -> bool:
    return (lesson.ended or bool(tables)) and all(at.latest_match(lesson).over for at in tables)
