"""Whatever goes wrong ends on a friendly page with a way on, never JSON or a traceback."""

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from app.web.language import _
from app.web.templates import render


class ProblemError(Exception):
    """Raise it from a route, with texts for the visitor."""

    def __init__(self, status: int, heading: str, advice: str) -> None:
        super().__init__(heading)
        self.status = status
        self.heading = heading
        self.advice = advice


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


def problem_page(request: Request, problem: ProblemError) -> Response:
    return render(request, "web/problem.html", {"problem": problem}, problem.status)


def show_problems(app: FastAPI) -> None:
    for kind in (ProblemError, HTTPException, RequestValidationError, Exception):
        app.add_exception_handler(kind, _show)


async def _show(request: Request, error: Exception) -> Response:
    match error:
        case ProblemError():
            problem = error
        case HTTPException():
            problem = problem_for(error.status_code)
        case RequestValidationError():
            in_path = any(fault["loc"][0] == "path" for fault in error.errors())
            problem = problem_for(404 if in_path else 400)
        case _:
            problem = problem_for(500)
    return problem_page(request, problem)
