"""A device's display, language and home screen, and the accessibility statement."""

from typing import Annotated

from fastapi import APIRouter, Form, Response
from fastapi.responses import JSONResponse

from app.i18n import current_language
from app.settings import LANGUAGES
from app.web.branding import Branding
from app.web.display import DISPLAY_COOKIE, Display
from app.web.middleware import LANGUAGE_COOKIE
from app.web.problems import problem_for
from app.web.visit import LONGEST_COOKIE, Visit

router = APIRouter()


@router.get("/utseende")
def display_page(visit: Visit, back: str = "") -> Response:
    return visit.render("preferences/display.html", back=visit.nearest_page(back))


@router.post("/utseende")
async def choose_display(
    visit: Visit, form: Annotated[Display, Form()], back: str = ""
) -> Response:
    """A form holds one choice, and the others stay as they are."""
    chosen = form.model_dump(exclude_unset=True)
    display = Display.of(visit.request).model_copy(update=chosen)
    # The fragment gives the focus back to the button that was pressed.
    button = "".join(f"#{name}-{value}" for name, value in chosen.items())
    page = visit.url("display_page", back=visit.nearest_page(back))
    response = visit.redirect_to(page + button)
    visit.set_cookie(response, DISPLAY_COOKIE, display.cookie, LONGEST_COOKIE)
    return response


@router.get("/sprak/{code}")
async def switch_language(visit: Visit, code: str, back: str = "") -> Response:
    if code not in LANGUAGES:
        raise problem_for(404)
    response = visit.redirect_to(visit.nearest_page(back))
    visit.set_cookie(response, LANGUAGE_COOKIE, code, LONGEST_COOKIE)
    return response


_PAPER = "#fbf6ec"


@router.get("/manifest.webmanifest")
async def manifest(visit: Visit) -> Response:
    fingerprint = visit.request.app.state.assets.fingerprint
    icons = [
        {
            "src": visit.url("static_file", fingerprint=fingerprint, name=f"app-icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
        }
        for size in (192, 512)
    ]
    branding: Branding = visit.request.app.state.branding.current
    if branding.icon:
        address = visit.url("show_picture", picture=branding.icon)
        icons = [{"src": address, "sizes": "512x512", "type": "image/png"}]
    content = {
        "name": branding.name,
        "lang": current_language(),
        "start_url": visit.url("continue_match"),
        "scope": visit.url("home"),
        "display": "standalone",
        "background_color": _PAPER,
        "theme_color": _PAPER,
        "icons": icons,
    }
    return JSONResponse(content, media_type="application/manifest+json")


@router.get("/tillganglighet")
def accessibility_statement(visit: Visit) -> Response:
    return visit.render("preferences/statement.html")
