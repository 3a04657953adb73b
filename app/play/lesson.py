"""What a game needs to know of its lesson. `classroom` supplies it, and `server` wires the two."""

from collections.abc import Callable, Collection, Sequence
from datetime import datetime, timedelta
from typing import Protocol

from fastapi import Response
from markupsafe import Markup
from sqlalchemy import Connection

from app.db import Database
from app.rules import Match, TimeLimit
from app.web.visit import PageVisit

TABLE_COOKIE = "table"  # the address of the match that this device plays in a lesson
_KEEP_TABLE = timedelta(hours=2)

# Reorders revisions by a table's preference, such as the challenged card's place first.
Arrange = Callable[[Sequence[int]], list[int]]


class LessonStatus(Protocol):
    @property
    def paused(self) -> bool: ...

    @property
    def time_limit(self) -> TimeLimit: ...

    def bar(self, visit: PageVisit, token: str) -> Markup:
        """The lesson's bar, for the top of a whole page."""

    def deck(
        self,
        database: Database,
        met: Collection[int],
        skipped: Collection[int],
        arrange: Arrange | None,
    ) -> tuple[int, ...]:
        """The revisions that the table may draw now, given those that it has met and skipped."""

    def still_allowed(self, database: Database, revisions: Collection[int]) -> Collection[int]:
        """Those of the revisions that the table has met and may still be shown."""

    def record(self, connection: Connection, before: Match, after: Match, now: datetime) -> None:
        """Stores what a move adds to the class's memory, in the move's own transaction."""


ReadStatus = Callable[[Connection, str], LessonStatus | None]


def lesson_status(
    visit: PageVisit, token: str, connection: Connection | None = None
) -> LessonStatus | None:
    """None unless `token` is the address of a game in a lesson."""
    read: ReadStatus = visit.request.app.state.read_table_status
    if connection:
        return read(connection, token)
    with visit.database.engine.connect() as connection:
        return read(connection, token)


def remember_table(visit: PageVisit, response: Response, token: str) -> None:
    visit.set_cookie(response, TABLE_COOKIE, token, _KEEP_TABLE)
