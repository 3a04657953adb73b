"""Error pages: a friendly message and a link onwards, never JSON or a traceback."""

import logging
import secrets

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.types import Scope

from app.i18n import _
from app.web.templates import render

log = logging.getLogger(__name__)


class ProblemError(Exception):
    """Raise it from a route, with texts for the visitor."""

    def __init__(self, status: int, heading: str, advice: str) -> None:
        super().__init__(heading)
        self.status = status
        self.heading = heading
        self.advice = advice

    @property
    def message(self) -> str:
        """Both texts in one, for a form that shows the problem beside what was typed."""
        return f"{self.heading}. {self.advice}"


class UnreadBodyError(HTTPException):
    """Raised in mid-read, where FastAPI would turn any other kind of error into a 400."""

    def __init__(self, problem: ProblemError) -> None:
        super().__init__(problem.status)
        self.problem = problem


def problem_for(status: int) -> ProblemError:
    match status:
        case 403:
            heading = _("Det här gick inte att skicka")
            advice = _("Formuläret kom från en annan webbplats. Öppna sidan här och försök igen.")
        case 404 | 405:
            heading = _("Här finns ingen sida")
            advice = _("Adressen kan vara felskriven eller för gammal.")
        case 413:
            heading = _("Det blev för mycket på en gång")
            advice = _(
                "Det du skickade är större än vi kan ta emot. Gå tillbaka och korta ner det."
            )
        case _ if status < 500:
            heading = _("Formuläret gick inte att läsa")
            advice = _("Något saknades eller blev fel på vägen. Inget har ändrats. Försök igen.")
        case _:
            heading = _("Något gick fel hos oss")
            advice = _("Allt som var sparat finns kvar. Vänta en liten stund och försök igen.")
    return ProblemError(status, heading, advice)


def cookies_blocked() -> ProblemError:
    advice = _(
        "Webbläsaren sparar inga kakor (cookies), så den glömmer vem du är. Tillåt kakor och "
        "försök igen. På iPad: Inställningar, Safari, Avancerat, stäng av Blockera alla cookies."
    )
    return ProblemError(403, _("Kakor är blockerade"), advice)


def problem_page(
    request: Request, problem: ProblemError, cause: BaseException | None = None
) -> Response:
    """Renders the error page. An error of ours is logged, under an id that the page shows."""
    error_id = None
    if problem.status >= 500:
        error_id = log_error("failed", request, f"status={problem.status}", cause)
    context = {"problem": problem, "error_id": error_id}
    return render(request, "web/problem.html", context, problem.status)


def log_error(event: str, request: Request, detail: str, cause: BaseException | None = None) -> str:
    """Returns the line's id."""
    error_id = secrets.token_hex(4)
    log.error("%s id=%s %s %s", event, error_id, describe(request.scope), detail, exc_info=cause)
    return error_id


def describe(scope: Scope) -> str:
    """A request as the log may know it: by its route's name, since addresses are secret."""
    return f"method={scope['method']} route={getattr(scope.get('route'), 'name', '-')}"


def show_problems(app: FastAPI) -> None:
    """Registers the error handlers. Unexpected exceptions go to the CatchErrors middleware."""
    app.exception_handler(ProblemError)(_show_problem)
    app.exception_handler(HTTPException)(_show_http_error)
    app.exception_handler(RequestValidationError)(_show_invalid)


async def _show_problem(request: Request, problem: ProblemError) -> Response:
    return problem_page(request, problem, problem.__cause__)


async def _show_http_error(request: Request, error: HTTPException) -> Response:
    problem = (
        error.problem if isinstance(error, UnreadBodyError) else problem_for(error.status_code)
    )
    response = problem_page(request, problem)
    response.headers.update(error.headers or {})
    return response


async def _show_invalid(request: Request, error: RequestValidationError) -> Response:
    in_path = any(fault["loc"][0] == "path" for fault in error.errors())
    return problem_page(request, problem_for(404 if in_path else 400))
