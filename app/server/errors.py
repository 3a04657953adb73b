"""The pages for an unavailable database and for a game that is gone."""

from fastapi import Request, Response
from sqlalchemy.exc import TimeoutError as NoFreeConnectionError

from app.db import UnavailableError
from app.guide.pages import talk_to_someone
from app.i18n import _
from app.play.lesson import TABLE_COOKIE
from app.web.problems import ProblemError, log_error, problem_page
from app.web.templates import render

OUTAGES = (UnavailableError, NoFreeConnectionError)


async def show_unavailable(request: Request, error: Exception) -> Response:
    context = {
        "error_id": log_outage(request, error),
        "again": await _fields_to_resend(request),
        "wants_help": request.scope.get("endpoint") is talk_to_someone,
    }
    response = render(request, "server/unavailable.html", context, 503)
    response.headers["Retry-After"] = "3"
    return response


def log_outage(request: Request, error: Exception) -> str:
    """Returns the line's id. No traceback: the cause is outside, and the disk may be full."""
    return log_error("unavailable", request, f"cause={str(error)!r}")


async def _fields_to_resend(request: Request) -> list[tuple[str, str]] | None:
    """None when the form cannot be put in a page: it holds a file or a password."""
    if request.method != "POST":
        return None
    if request.headers.get("content-type", "").startswith("multipart/"):
        return None
    fields = [(name, str(value)) for name, value in (await request.form()).multi_items()]
    return None if any("password" in name for name, _value in fields) else fields


async def show_missing_game(request: Request, _error: Exception) -> Response:
    token = request.path_params.get("token")
    if token and token == request.cookies.get(TABLE_COOKIE):
        return render(request, "server/moved_match.html", {}, 404)
    advice = _("Det kan ha flyttats till en annan surfplatta eller tagits bort.")
    return problem_page(request, ProblemError(404, _("Vi hittar inte spelet"), advice))
