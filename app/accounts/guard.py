"""What closes a route to everyone but admins."""

from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response

from app.accounts.logins import LoggedInAdmin, logged_in_admin
from app.site import PageVisit, Visit


class LoginRequiredError(Exception):
    """The request needs a login. `ask_for_login` answers it."""


def _require_admin(visit: Visit) -> LoggedInAdmin:
    if admin := logged_in_admin(visit):
        return admin
    raise LoginRequiredError


Admin = Annotated[LoggedInAdmin, Depends(_require_admin)]


def admin_router() -> APIRouter:
    """Its routes lie under /admin, and are closed whether or not they ask for `Admin`."""
    return APIRouter(prefix="/admin", dependencies=[Depends(_require_admin)])


async def ask_for_login(request: Request, _error: Exception) -> Response:
    return PageVisit(request).redirect("admin_home")
