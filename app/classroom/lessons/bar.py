"""The lesson's bar above a table's match: its poll, calling the facilitator, and saving ticks."""

from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Form, Response

from app.classroom.lessons.storage import change_lesson
from app.classroom.lessons.table_status import TableStatus, table_status
from app.classroom.lessons.tables import change_table
from app.classroom.limits import check_space
from app.classroom.polls import poll
from app.movelog import NoSuchGameError
from app.web.forms import Line
from app.web.visit import PageVisit, Visit

router = APIRouter()


@router.get("/match/{token}/lektion")
@poll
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
            change_table(session.connection(), status.table_id, calling=calling)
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
            lambda connection: change_table(connection, status.table_id, ticks=ticks)
        )
    return Response(status_code=204)


def _show(visit: PageVisit, token: str, status: TableStatus | None, shown: str) -> Response:
    if status is None or not shown.startswith(status.time_limit):
        return Response(headers={"HX-Refresh": "true"})  # the screen below must change too
    return visit.render("classroom/lessons/bar.html", table=status, token=token, whole_page=False)
