"""The lesson's bar above a table's match: its poll, and calling for the facilitator."""

from typing import Annotated

from fastapi import APIRouter, Form, Response

from app.busy_routes import poll_route
from app.db.tables.classroom import Lesson, LessonTable
from app.matches.seat import Seat, read_seat
from app.movelog import NoSuchGameError, is_token
from app.site import PageVisit, Visit

router = APIRouter()


@poll_route(router, "/match/{token}/lektion")
def poll_bar(visit: PageVisit, token: str, shown: str) -> Response:
    with visit.database.engine.connect() as connection:
        seat = read_seat(connection, token) if is_token(token) else None
    if seat and shown == seat.signature:
        return Response(status_code=204)
    return _show(visit, token, seat, shown)


@router.post("/match/{token}/lektion")
def call_facilitator(
    visit: Visit, token: str, calling: Annotated[bool, Form()], shown: Annotated[str, Form()] = ""
) -> Response:
    with visit.database.write() as session:
        seat = read_seat(session.connection(), token) if is_token(token) else None
        if seat:
            table = session.get_one(LessonTable, seat.table_id)
            table.calling = calling
            session.get_one(Lesson, table.lesson_id).version += 1
            session.flush()
            seat = read_seat(session.connection(), token)
    if visit.is_htmx:
        return _show(visit, token, seat, shown)
    if seat is None:
        raise NoSuchGameError
    return visit.redirect("show_match", token=token)


def _show(visit: PageVisit, token: str, seat: Seat | None, shown: str) -> Response:
    if seat is None or not shown.startswith(seat.stage):
        return Response(headers={"HX-Refresh": "true"})  # the screen below must change too
    return visit.render("classroom/bar.html", seat=seat, token=token)
