"""A lesson as it is stored: its set-up and name, what its tables have played, and deleting it."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from random import Random

from pydantic import TypeAdapter
from sqlalchemy import bindparam, func
from sqlmodel import Session, col, select

from app import rules
from app.classroom.keys import no_such_lesson
from app.db import Database
from app.db.tables.classroom import Lesson, LessonMatch, LessonTable
from app.db.tables.movelog import MoveRow
from app.i18n import _
from app.library.deck_choice import DeckChoice, now_excluded
from app.library.revisions import delete_loose_revisions
from app.matches.log import MATCHES, MatchGame
from app.matches.starting import Past
from app.movelog import delete_games, is_token
from app.web.visit import PageVisit

MAX_NAME = 60  # of a lesson or a class

_lesson, _match, _move = Lesson.core().c, LessonMatch.core().c, MoveRow.core().c

# A column for a query on lessons. With `Lesson.version`, it tells whether anything has changed.
MOVES_IN_LESSON = (
    select(func.count())
    .where(_match.lesson_id == _lesson.id, _move.game_id == _match.game_id)
    .scalar_subquery()
)
_TABLES_AND_GAMES = (
    select(LessonTable, LessonMatch.game_id)
    .join(LessonMatch, col(LessonMatch.table_id) == LessonTable.id)
    .where(LessonTable.lesson_id == bindparam("lesson_id"))
    .order_by(col(LessonTable.number))
)


@dataclass(frozen=True)
class LessonSetup:
    """What the facilitator chose. Stored as JSON: a new field needs a default.

    The numbers are revisions, and the deck is `own`, `unmet`, `met` and `skipped`, in that order.
    """

    choice: DeckChoice
    set_name: str  # or the lesson plan's title; empty for chosen scenarios
    language: str
    own: tuple[int, ...]  # the facilitator's scenarios
    unmet: tuple[int, ...]
    met: tuple[int, ...]  # by this class, in an earlier lesson
    skipped: tuple[int, ...] = ()  # by one of its tables, in an earlier lesson
    easier: bool = False
    harder: bool = False
    same_order: bool = True
    minutes: int | None = None
    way: rules.WayToPlay | None = None  # None leaves it to each table
    lesson_plan: str = ""  # its slug
    languages: tuple[str, ...] = ()  # of the translations on the projector
    # From the lessons before it, in any set, when they were linked without a class.
    met_before: tuple[int, ...] = ()
    skipped_before: tuple[int, ...] = ()

    @property
    def deck(self) -> tuple[int, ...]:
        return self.own + self.unmet + self.met + self.skipped

    def deck_for_table(self, past: Past, random: Random) -> list[int]:
        deck = list(self.own)
        for part in (self.unmet, self.met, self.skipped):
            deck += part if self.same_order else random.sample(part, len(part))
        kept = (revision for revision in deck if revision not in past.skipped)
        return sorted(kept, key=set(past.met).__contains__)

    def without(self, revisions: Collection[int]) -> "LessonSetup":
        unmet, met, skipped = (
            tuple(revision for revision in part if revision not in revisions)
            for part in (self.unmet, self.met, self.skipped)
        )
        return replace(self, unmet=unmet, met=met, skipped=skipped)

    def as_of_today(self, database: Database) -> "LessonSetup":
        """Without what has become sensitive, or got a left-out topic, since it was dealt."""
        return self.without(now_excluded(database, self.choice, self.deck))


_SETUPS = TypeAdapter(LessonSetup)


def setup_of(lesson: Lesson) -> LessonSetup:
    return _SETUPS.validate_json(lesson.plan)


def stored(setup: LessonSetup) -> str:
    return _SETUPS.dump_json(setup).decode()


def lesson_lock(handle: str) -> str:
    """The key for `write_keyed` that guards a lesson and its tables."""
    return f"lesson {handle}"


def write_lesson(visit: PageVisit, handle: str) -> AbstractContextManager[Session]:
    if not is_token(handle):
        raise no_such_lesson()
    return visit.database.write_keyed(lesson_lock(handle))


@dataclass(frozen=True)
class LessonLabel:
    """How a lesson is told from others."""

    name: str
    language: str | None  # of the name, if it is not the facilitator's own
    date: str
    time: str


def label_of(visit: PageVisit, lesson: Lesson) -> LessonLabel:
    setup = setup_of(lesson)
    when = (lesson.play_began_at or lesson.created_at).astimezone(visit.settings.time_zone)
    return LessonLabel(
        lesson.name or setup.set_name or _("Valda scenarier"),
        setup.language if setup.set_name and not lesson.name else None,
        f"{when:%Y-%m-%d}",
        f"{when:%H:%M}",
    )


def name_fault(name: str) -> str | None:
    if len(name) > MAX_NAME:
        return _("Namnet får ha högst %(limit)s tecken.") % {"limit": MAX_NAME}
    return None


@dataclass(frozen=True)
class TableAtPlay:
    table: LessonTable
    games: list[MatchGame]  # oldest first

    @property
    def skipped(self) -> set[int]:
        return {revision for game in self.games for revision in game.state.skipped}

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
    """Removed ones too. At most three queries, however many there are."""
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


def delete_lesson(session: Session, lesson: Lesson) -> None:
    played = select(LessonMatch.game_id).where(LessonMatch.lesson_id == lesson.id)
    delete_games(session, session.exec(played).all())
    delete_loose_revisions(session, setup_of(lesson).own)
    session.delete(lesson)
