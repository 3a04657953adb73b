"""A match's place in a lesson. A pause or an end is the lesson's state, never a move."""

from dataclasses import dataclass, replace

from sqlalchemy import Connection, bindparam, select

from app import rules
from app.db import Database
from app.db.tables.classroom import Lesson, LessonMatch, LessonPhase, LessonTable
from app.db.tables.movelog import GameRow
from app.matches.log import MatchGame
from app.movelog import NoSuchGameError
from app.web.language import _

_game, _match = GameRow.core().c, LessonMatch.core().c
_table, _lesson = LessonTable.core().c, Lesson.core().c
_SEAT = select(
    _table.id,
    _table.number,
    _table.calling,
    _table.removed,
    _table.game_id != _game.id,
    _lesson.phase,
    _lesson.warned,
).where(
    _game.token == bindparam("token"),
    _match.game_id == _game.id,
    _table.id == _match.table_id,
    _lesson.id == _match.lesson_id,
)
_STARTS_SOMETHING = {rules.Action.NEXT_TURN, rules.Action.CORRECT}


@dataclass(frozen=True, slots=True)
class Seat:
    table_id: int
    number: int
    calling: bool
    removed: bool
    superseded: bool  # the table has started another match
    phase: str
    warned: bool

    @classmethod
    def at(cls, table: LessonTable, lesson: Lesson) -> "Seat":
        """The seat of the table's latest match."""
        return cls(
            table.id, table.number, table.calling, table.removed, False, lesson.phase, lesson.warned
        )

    @property
    def stage(self) -> str:
        """What the match's own screen depends on."""
        return "closed" if self.closed else "ending" if self.ending else "open"

    @property
    def signature(self) -> str:
        """What the lesson's bar depends on."""
        return f"{self.stage}-{self.paused:d}{self.warned:d}{self.calling:d}"

    @property
    def paused(self) -> bool:
        return self.phase == LessonPhase.PAUSED and not self.closed

    @property
    def ending(self) -> bool:
        return self.phase == LessonPhase.ENDING

    @property
    def closed(self) -> bool:
        return self.phase == LessonPhase.CLOSED or self.removed or self.superseded

    def allows(self, match: rules.Match, action: rules.Action) -> bool:
        """As far as the end of the lesson goes. A pause hides no buttons."""
        if self.closed or self.ending:
            return not self.settle(match).over and action not in _STARTS_SOMETHING
        return True

    def settle(self, match: rules.Match) -> rules.Match:
        """The match as the lesson leaves it: over, once its time is."""
        if self.closed or (self.ending and match.turn.phase is rules.Phase.CHOOSING):
            return replace(match, position=replace(match.position, over=True))
        return match


class LessonRefusesError(Exception):
    """Its message is for the table."""


def ask_the_lesson(connection: Connection, game: MatchGame, action: rules.Action) -> None:
    """Call it in the move's transaction."""
    seat = read_seat(connection, game.token)
    if seat is None:  # on PostgreSQL, the match can be moved while a tap is under way
        raise NoSuchGameError
    if seat.paused:
        raise LessonRefusesError(_("Det var paus, så trycket räknades inte. Tryck igen efteråt."))
    if not seat.allows(game.state, action):
        raise LessonRefusesError(_("Tiden är slut, så det trycket räknades inte."))


def read_seat(connection: Connection, token: str) -> Seat | None:
    row = connection.execute(_SEAT, {"token": token}).first()
    return Seat(*row) if row else None


def seat_of(database: Database, game: MatchGame) -> Seat | None:
    if not game.setup.in_lesson:
        return None
    with database.engine.connect() as connection:
        return read_seat(connection, game.token)
