"""The state of a lesson, as the match at one of its tables sees it."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from markupsafe import Markup
from sqlalchemy import Connection, bindparam, select

from app.classroom.classes.memory import record_match
from app.classroom.lessons.storage import find_lesson
from app.classroom.lessons.tables import time_limit_in
from app.classroom.showing import Showing, may_be_shown
from app.db import Database
from app.db.tables.classroom import Lesson, LessonMatch, LessonPhase, LessonTable
from app.db.tables.movelog import GameRow
from app.movelog import is_token
from app.play.lesson import Arrange
from app.rules import Match, TimeLimit
from app.web.visit import PageVisit

_game, _match = GameRow.core().c, LessonMatch.core().c
_table, _lesson = LessonTable.core().c, Lesson.core().c
_STATUS = select(
    _table.id,
    _table.number,
    _table.calling,
    _table.removed,
    _table.game_id != _game.id,
    _lesson.phase,
    _lesson.warned,
    _lesson.handle,
    _table.ticks,
    _lesson.id,
    _game.id,
).where(
    _game.token == bindparam("token"),
    _match.game_id == _game.id,
    _table.id == _match.table_id,
    _lesson.id == _match.lesson_id,
)


@dataclass(frozen=True, slots=True)
class TableStatus:
    """The state of a lesson, as one of its matches sees it. A pause or an end is never a move."""

    table_id: int
    number: int
    calling: bool
    removed: bool
    superseded: bool  # the table has started another match
    phase: str
    warned: bool
    handle: str  # the lesson's
    ticks: str
    lesson_id: int
    game_id: int

    @property
    def signature(self) -> str:
        """A value that changes whenever the bar would look different."""
        return f"{self.time_limit}-{self.paused:d}{self.warned:d}{self.calling:d}"

    @property
    def paused(self) -> bool:
        return self.phase == LessonPhase.PAUSED and not self.closed

    @property
    def ending(self) -> bool:
        return self.phase == LessonPhase.ENDING

    @property
    def closed(self) -> bool:
        return self.phase == LessonPhase.CLOSED or self.removed or self.superseded

    @property
    def time_limit(self) -> TimeLimit:
        return TimeLimit.STOP if self.closed else time_limit_in(self.phase)

    def deck(
        self,
        database: Database,
        met: Collection[int],
        skipped: Collection[int],
        arrange: Arrange | None,
    ) -> tuple[int, ...]:
        return self._showing(database).deck(self.table_id, met, skipped, arrange)

    def still_allowed(self, database: Database, revisions: Collection[int]) -> Collection[int]:
        return self._showing(database).still_allowed(revisions).keys()

    def record(self, connection: Connection, before: Match, after: Match, now: datetime) -> None:
        place = {"lesson_id": self.lesson_id, "table_id": self.table_id, "game_id": self.game_id}
        record_match(connection, place, before, after, now)

    def bar(self, visit: PageVisit, token: str) -> Markup:
        page = visit.render("classroom/lessons/bar.html", table=self, token=token, whole_page=True)
        return Markup(bytes(page.body).decode())

    def _showing(self, database: Database) -> Showing:
        with database.read() as session:
            lesson = find_lesson(session, self.handle)
        return may_be_shown(database, lesson)


def read_table_status(connection: Connection, token: str) -> TableStatus | None:
    row = connection.execute(_STATUS, {"token": token}).first() if is_token(token) else None
    return TableStatus(*row) if row else None


def table_status(visit: PageVisit, token: str) -> TableStatus | None:
    with visit.database.engine.connect() as connection:
        return read_table_status(connection, token)
