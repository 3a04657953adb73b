"""The link in the foot that changes the language."""

from fastapi import APIRouter, Response

from app.settings import LANGUAGES
from app.site import LONGEST_COOKIE, Visit
from app.web.middleware.language import LANGUAGE_COOKIE
from app.web.problems import problem_for

router = APIRouter()


@router.get("/sprak/{code}")
async def switch_language(visit: Visit, code: str, back: str = "") -> Response:
    if code not in LANGUAGES:
        raise problem_for(404)
    response = visit.redirect_to(visit.nearest_page(back))
    visit.set_cookie(response, LANGUAGE_COOKIE, code, LONGEST_COOKIE)
    return response
