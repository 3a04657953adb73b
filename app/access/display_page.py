"""Choosing the size of the text, the colours and the contrast."""

from typing import Annotated

from fastapi import APIRouter, Form, Response

from app.site import LONGEST_COOKIE, Visit
from app.web.display import DISPLAY_COOKIE, Display

router = APIRouter()


@router.get("/utseende")
async def display_page(visit: Visit, back: str = "") -> Response:
    return visit.render("access/display.html", back=visit.nearest_page(back))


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
