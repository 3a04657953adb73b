"""Typing a code: to join a lesson, or to take over a table's match on another tablet."""

from datetime import timedelta
from typing import Annotated

from fastapi import APIRouter, Form, Response
from sqlmodel import Session

from app.classroom.codes import as_code, lesson_with, table_with
from app.db.tables.classroom import Lesson, LessonMatch, LessonTable
from app.i18n import _
from app.movelog import is_token, new_token, replace_address
from app.web.forms import Line
from app.web.throttle import Throttle
from app.web.visit import PageVisit, Visit

router = APIRouter()

# A device that guesses stops counting against its school. Scanning the QR code is never slowed.
_BY_DEVICE = Throttle("wrong codes by device", 10, timedelta(minutes=1))
_BY_ADDRESS = Throttle("wrong codes by address", 200, timedelta(minutes=2))
_DEVICE_COOKIE = "tries"


@router.get("/ga-med")
def code_form(visit: Visit, kod: str = "") -> Response:
    return visit.render("classroom/join.html", typed=kod, error=None)


@router.post("/ga-med")
def enter_code(visit: Visit, code: Annotated[Line, Form()] = "") -> Response:
    device = visit.request.cookies.get(_DEVICE_COOKIE, "")
    device = device if is_token(device) else new_token()
    throttles = ((_BY_DEVICE, device), (_BY_ADDRESS, visit.client_address))
    with visit.database.write() as session:
        if any(throttle.wait(session, who, visit.now) for throttle, who in throttles):
            error = _("Det har blivit många fel koder. Vänta en minut, eller skanna QR-koden.")
            return visit.render("classroom/join.html", 429, typed=code, error=error)
        if lesson := lesson_with(session, as_code(code), visit.now):
            return visit.redirect("set_up_table", handle=lesson.handle)
        if table := table_with(session, as_code(code), visit.now):
            return _take_over(visit, session, table)
        for throttle, who in throttles:
            throttle.count(session, who, visit.now)
    error = _("Den koden finns inte, eller så har den gått ut. Jämför med tavlan och försök igen.")
    response = visit.render("classroom/join.html", 422, typed=code, error=error)
    visit.set_cookie(response, _DEVICE_COOKIE, device, _BY_ADDRESS.window)
    return response


def _take_over(visit: PageVisit, session: Session, table: LessonTable) -> Response:
    assert table.game_id is not None
    table.move_code = None
    # Or the old tablet could send its set-up form again, and be led to the new address.
    session.get_one(LessonMatch, table.game_id).arrival = new_token()
    session.get_one(Lesson, table.lesson_id).version += 1
    return visit.redirect("show_match", token=replace_address(session, table.game_id))
