"""Restricting routes to admins, and asking other visitors to log in."""

from collections.abc import Callable
from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Depends, Request, Response
from starlette.exceptions import HTTPException

from app.accounts.login_page import CarriedForm, show_login
from app.accounts.logins import LoggedInAdmin, logged_in_admin
from app.i18n import _
from app.web.body_limit import BodyLimit
from app.web.problems import ProblemError, problem_page
from app.web.visit import PageVisit, Visit


class LoginRequiredError(Exception):
    """The request needs a login. `ask_for_login` answers it."""


def _require_admin(visit: Visit) -> LoggedInAdmin:
    if admin := logged_in_admin(visit):
        return admin
    raise LoginRequiredError


Admin = Annotated[LoggedInAdmin, Depends(_require_admin)]


def admin_router() -> APIRouter:
    """A router under /admin. Every route needs a login, even if it takes no `Admin` argument."""
    return APIRouter(prefix="/admin", dependencies=[Depends(_require_admin)])


def takes_uploads(megabytes: int, advice: Callable[[], str]) -> BodyLimit:
    """For an admin's route that takes a file. Anyone else's upload is refused before it is read."""
    return BodyLimit(
        size=(megabytes + 1) * 1024 * 1024,  # with room for the form's other fields
        too_large=lambda: ProblemError(413, _("Filen är för stor"), advice()),
        refuse_sender=lambda request: (
            None if logged_in_admin(PageVisit(request)) else _reload_after_login()
        ),
    )


async def ask_for_login(request: Request, _error: Exception) -> Response:
    """Shows the login page and keeps what was typed, so no form has to handle an expired login."""
    visit = PageVisit(request)
    here = quote(request.scope["path"]) + (f"?{request.url.query}" if request.url.query else "")
    if request.method in ("GET", "HEAD"):
        return visit.redirect("admin_home", next=here)
    if visit.is_htmx:
        return _leave_the_page_as_it_is(visit)
    try:
        async with request.form() as form:
            carried = CarriedForm.of(form)
    except HTTPException:  # past the parser's limits, which the import sets higher for itself
        return problem_page(request, _reload_after_login())
    if carried and not carried.fits_in_a_login:
        return problem_page(request, _reload_after_login())
    return show_login(visit, 401, here, carried)


def _reload_after_login() -> ProblemError:
    """For a form too large to put in the login page: the browser sends it again on a reload."""
    advice = _("Logga in i en ny flik. Ladda sedan om den här sidan, så skickas allt igen.")
    return ProblemError(401, _("Du har loggats ut"), advice)


def _leave_the_page_as_it_is(visit: PageVisit) -> Response:
    """Keeps the page on screen, since htmx may have sent only a part of the form."""
    response = visit.render("accounts/logged_out.html", 401)
    response.headers.update(
        {"HX-Retarget": "#logged-out", "HX-Reswap": "innerHTML", "HX-Reselect": ".fold"}
    )
    return response
