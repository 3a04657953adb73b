"""What a game needs to know of its lesson. `classroom` supplies it, and `server` wires the two."""

from collections.abc import Callable
from typing import Protocol

from markupsafe import Markup
from sqlalchemy import Connection

from app.rules import TimeLimit
from app.web.visit import PageVisit


class LessonStatus(Protocol):
    @property
    def paused(self) -> bool: ...

    @property
    def time_limit(self) -> TimeLimit: ...

    def bar(self, visit: PageVisit, token: str) -> Markup:
        """The lesson's bar, for the top of a whole page."""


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
