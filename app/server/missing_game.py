"""The page for a game's address that leads nowhere."""

from fastapi import Request, Response

from app.web.language import _
from app.web.problems import ProblemError, problem_page


async def show_missing_game(request: Request, _error: Exception) -> Response:
    advice = _("Det kan ha flyttats till en annan surfplatta eller tagits bort. Starta ett nytt.")
    return problem_page(request, ProblemError(404, _("Vi hittar inte spelet"), advice))
