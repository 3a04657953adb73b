"""The lesson's bar above a table's match: its poll, calling the facilitator, and saving ticks."""

from dataclasses import dataclass, replace
from typing import Annotated

from fastapi import APIRouter, Form, Response
from markupsafe import Markup
from sqlalchemy import Connection, bindparam, select, update

from app.classroom.lessons.storage import write_lesson
from app.db.tables.classroom import Lesson, LessonMatch, LessonPhase, LessonTable
from app.db.tables.movelog import GameRow
from app.movelog import NoSuchGameError, is_token
from app.rules import TimeLimit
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
).where(
    _game.token == bindparam("token"),
    _match.game_id == _game.id,
    _table.id == _match.table_id,
    _lesson.id == _match.lesson_id,
)


@dataclass(frozen=True, slots=True)
class TableStatus:
    """How a lesson stands for one of its matches. A pause or an end is never a move."""

    table_id: int
    number: int
    calling: bool
    removed: bool
    superseded: bool  # the table has started another match
    phase: str
    warned: bool
    handle: str  # the lesson's
    ticks: str

    @classmethod
    def at(cls, table: LessonTable, lesson: Lesson) -> "TableStatus":
        """For the table's latest match."""
        of_table = (table.id, table.number, table.calling, table.removed, False)
        return cls(*of_table, lesson.phase, lesson.warned, lesson.handle, table.ticks)

    @property
    def signature(self) -> str:
        """Differs whenever the bar does."""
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
        if self.closed:
            return TimeLimit.STOP
        return TimeLimit.FINISH_SCENARIO if self.ending else TimeLimit.NONE

    def bar(self, visit: PageVisit, token: str) -> Markup:
        page = visit.render("classroom/lessons/bar.html", table=self, token=token, whole_page=True)
        return Markup(bytes(page.body).decode())


def read_table_status(connection: Connection, token: str) -> TableStatus | None:
    row = connection.execute(_STATUS, {"token": token}).first() if is_token(token) else None
    return TableStatus(*row) if row else None


@router.get("/match/{token}/lektion")
async def poll_bar(visit: Visit, token: str, shown: str = "") -> Response:
    status = await visit.peek(lambda connection: read_table_status(connection, token))
    if status and shown == status.signature:
        return Response(status_code=204)
    return _show(visit, token, status, shown)


@router.post("/match/{token}/lektion")
def call_facilitator(
    visit: Visit, token: str, calling: Annotated[bool, Form()], shown: Annotated[str, Form()] = ""
) -> Response:
    if status := _read(visit, token):
        with write_lesson(visit, status.handle) as session:
            _change_table(session.connection(), status, calling=calling)
            this_lesson = update(Lesson.core()).where(_lesson.handle == status.handle)
            session.connection().execute(this_lesson.values(version=_lesson.version + 1))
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
    """lesson.js sends them as they change, since a tablet that dies can hand nothing over."""
    status = _read(visit, token)
    if status and not status.closed:
        visit.database.write_grouped(
            lambda connection: _change_table(connection, status, ticks=ticks)
        )
    return Response(status_code=204)


def _read(visit: PageVisit, token: str) -> TableStatus | None:
    with visit.database.engine.connect() as connection:
        return read_table_status(connection, token)


def _change_table(connection: Connection, status: TableStatus, **values: object) -> None:
    connection.execute(update(LessonTable.core()).where(_table.id == status.table_id), values)


def _show(visit: PageVisit, token: str, status: TableStatus | None, shown: str) -> Response:
    if status is None or not shown.startswith(status.time_limit):
        return Response(headers={"HX-Refresh": "true"})  # the screen below must change too
    return visit.render("classroom/lessons/bar.html", table=status, token=token, whole_page=False)
