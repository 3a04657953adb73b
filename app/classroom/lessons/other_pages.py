"""The lesson on the pages that a table opens beside its match, so that a pause misses none."""

from datetime import timedelta

from fastapi import APIRouter, Request, Response
from markupsafe import Markup

from app.classroom.lessons.table_status import TableStatus, table_status
from app.classroom.polls import poll
from app.play.lesson import TABLE_COOKIE
from app.web.visit import PageVisit, Visit

router = APIRouter()


def bar_for_page(request: Request) -> Markup:
    """A page whose address names the match gets the whole bar. Any other gets only the pause."""
    if request.path_params.keys() & {"handle", "key"}:
        return Markup()  # a facilitator's page, or the way into another lesson
    visit = PageVisit(request)
    named = request.path_params.get("token") or request.query_params.get("match")
    if named and (status := table_status(visit, named)):
        return status.bar(visit, named)
    seated = request.cookies.get(TABLE_COOKIE)
    if seated and (status := table_status(visit, seated)) and not status.closed:
        return Markup(bytes(_show_pause(visit, seated, status, whole_page=True).body).decode())
    return Markup()


@router.get("/match/{token}/lektion/paus")
@poll
def poll_pause(visit: Visit, token: str, paused: bool = False) -> Response:
    status = table_status(visit, token)
    if status is None or status.closed:
        return Response()  # replaces the polling part with nothing
    if status.paused == paused:
        return Response(status_code=204)
    return _show_pause(visit, token, status, whole_page=False)


@router.post("/lamna-bordet")
def leave_table(visit: Visit) -> Response:
    """For the next class on a shared tablet, when the last one's lesson was left paused."""
    response = visit.redirect("home")
    visit.set_cookie(response, TABLE_COOKIE, "", timedelta(0))
    return response


def _show_pause(visit: PageVisit, token: str, status: TableStatus, *, whole_page: bool) -> Response:
    return visit.render(
        "classroom/lessons/other_page.html", table=status, token=token, whole_page=whole_page
    )
