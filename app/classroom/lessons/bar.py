"""The lesson's bar above a table's match: its poll, calling the facilitator, and saving ticks."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Annotated

from fastapi import APIRouter, Form, Response
from markupsafe import Markup
from sqlalchemy import Connection, bindparam, select, update

from app.classroom.classes.memory import record_match
from app.classroom.lessons.storage import change_lesson, find_lesson
from app.classroom.lessons.tables import time_limit_in
from app.classroom.limits import check_space
from app.classroom.showing import may_be_shown
from app.db import Database
from app.db.tables.classroom import Lesson, LessonMatch, LessonPhase, LessonTable
from app.db.tables.movelog import GameRow
from app.movelog import NoSuchGameError, is_token
from app.play.lesson import Arrange
from app.rules import Match, TimeLimit
from app.web.forms import Line
from app.web.visit import PageVisit, Visit

router = APIRouter()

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
        with database.read() as session:
            lesson = find_lesson(session, self.handle)
        return may_be_shown(database, lesson).deck(self.table_id, met, skipped, arrange)

    def record(self, connection: Connection, before: Match, after: Match, now: datetime) -> None:
        place = {"lesson_id": self.lesson_id, "table_id": self.table_id, "game_id": self.game_id}
        record_match(connection, place, before, after, now)

    def bar(self, visit: PageVisit, token: str) -> Markup:
        page = visit.render("classroom/lessons/bar.html", table=self, token=token, whole_page=True)
        return Markup(bytes(page.body).decode())


def read_table_status(connection: Connection, token: str) -> TableStatus | None:
    row = connection.execute(_STATUS, {"token": token}).first() if is_token(token) else None
    return TableStatus(*row) if row else None


@router.get("/match/{token}/lektion")
def poll_bar(visit: Visit, token: str, shown: str = "") -> Response:
    status = table_status(visit, token)
    if status and shown == status.signature:
        return Response(status_code=204)
    return _show(visit, token, status, shown)


@router.post("/match/{token}/lektion")
def call_facilitator(
    visit: Visit, token: str, calling: Annotated[bool, Form()], shown: Annotated[str, Form()] = ""
) -> Response:
    if status := table_status(visit, token):
        with change_lesson(visit.database, status.handle) as (session, _lesson):
            _change_table(session.connection(), status, calling=calling)
        status = replace(status, calling=calling)
    if visit.is_htmx:
        return _show(visit, token, status, shown)
    if status is None:
        raise NoSuchGameError
    return visit.redirect("show_match", token=token)


@router.post("/match/{token}/lektion/kryss")
def save_ticks(
    visit: Visit, token: str, ticks: Annotated[Line, Form(max_length=2000)] = ""
) -> Response:
    """Stores a table's ticked boxes as they change, for a tablet that may take over the match."""
    status = table_status(visit, token)
    if status and not status.closed:
        check_space(visit.quota)
        visit.database.write_grouped(
            lambda connection: _change_table(connection, status, ticks=ticks)
        )
    return Response(status_code=204)


def table_status(visit: PageVisit, token: str) -> TableStatus | None:
    with visit.database.engine.connect() as connection:
        return read_table_status(connection, token)


def _change_table(connection: Connection, status: TableStatus, **values: object) -> None:
    connection.execute(update(LessonTable.core()).where(_table.id == status.table_id), values)


def _show(visit: PageVisit, token: str, status: TableStatus | None, shown: str) -> Response:
    if status is None or not shown.startswith(status.time_limit):
        return Response(headers={"HX-Refresh": "true"})  # the screen below must change too
    return visit.render("classroom/lessons/bar.html", table=status, token=token, whole_page=False)
