"""The link in the foot that changes the language."""

from datetime import timedelta

from fastapi import APIRouter, Response

from app.settings import LANGUAGES
from app.site import Visit
from app.web.middleware.language import LANGUAGE_COOKIE
from app.web.problems import problem_for

router = APIRouter()

_KEEP = timedelta(days=400)  # the most that browsers allow


@router.get("/sprak/{code}")
async def switch_language(visit: Visit, code: str, back: str = "") -> Response:
    if code not in LANGUAGES:
        raise problem_for(404)
    response = visit.redirect_to(visit.nearest_page(back))
    visit.set_cookie(response, LANGUAGE_COOKIE, code, _KEEP)
    return response
