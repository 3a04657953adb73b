"""Logging in and out, and keeping a form that was sent after its login had ended."""

import re
from typing import Annotated, Self
from urllib.parse import quote_plus

from fastapi import APIRouter, Form, Query, Response
from pydantic import BaseModel, Json
from starlette.datastructures import FormData

from app.accounts.admins import count_admins
from app.accounts.logins import (
    TooManyTriesError,
    check_password,
    end_login,
    logged_in_admin,
    mark_device,
    start_login,
)
from app.db.tables.accounts import Account
from app.i18n import _
from app.web.body_limit import MAX_BODY
from app.web.forms import Email
from app.web.problems import cookies_blocked
from app.web.visit import PageVisit, Visit

_MAX_CARRIED = MAX_BODY - 8 * 1024  # leaves room for the login form's own fields


class CarriedForm(BaseModel):
    """A form that was sent after its login had expired.

    It is kept in the login page itself, so nothing from a logged-out visitor is stored.
    """

    fields: list[tuple[str, str]]
    uploads: list[str]  # the fields' names: a page cannot hold a file, so it is asked for again

    @classmethod
    def of(cls, form: FormData) -> Self | None:
        """None for a form with a password, which must never be written into a page."""
        if any("password" in name for name in form):
            return None
        items = form.multi_items()
        return cls(
            fields=[(name, value) for name, value in items if isinstance(value, str)],
            uploads=[
                name for name, value in items if not isinstance(value, str) and value.filename
            ],
        )

    @property
    def fits_in_a_login(self) -> bool:
        packed = self.model_dump_json()
        return len(packed) < _MAX_CARRIED and len(quote_plus(packed)) < _MAX_CARRIED

    @property
    def sentences(self) -> list[str]:
        """Up to three of the typed texts, so that the admin can recognise the form."""
        return [value for _name, value in self.fields if " " in value or "@" in value][:3]


router = APIRouter(prefix="/admin")

_ADMIN_PAGE = re.compile(r"/admin(/[\w%~-][\w%~.-]*)+(\?[!-~]*)?", re.ASCII)


class LoginForm(BaseModel):
    email: Email = ""
    password: str = ""
    next: str = ""
    carried: Json[CarriedForm] | None = None


@router.get("")
def admin_home(
    visit: Visit, next_page: Annotated[str, Query(alias="next")] = "", inloggad: str = ""
) -> Response:
    if logged_in_admin(visit):
        return visit.redirect_to(_admin_address(visit, next_page))
    if inloggad and not visit.request.cookies:  # the login's cookie did not come back
        return show_login(visit, 403, next_page, error=cookies_blocked().advice)
    with visit.database.read() as session:
        no_admin_yet = count_admins(session) == 0
    return show_login(visit, 200, next_page, no_admin_yet=no_admin_yet)


@router.post("")
def log_in(visit: Visit, form: Annotated[LoginForm, Form()]) -> Response:
    def refuse(status: int, error: str) -> Response:
        return show_login(visit, status, form.next, form.carried, email=form.email, error=error)

    try:
        account = check_password(visit, form.email, form.password)
    except TooManyTriesError as error:
        return refuse(429, str(error))
    if account:
        response = _after_login(visit, form)
        with visit.database.write() as session:
            current = session.get(Account, account.id)  # it may have changed while we hashed
            if current and current.password_hash == account.password_hash:
                start_login(visit, session, account.id, response)
                return response
    return refuse(401, _("E-postadressen eller lösenordet stämmer inte."))


@router.post("/logga-ut")
def log_out(visit: Visit) -> Response:
    response = visit.redirect("home")
    end_login(visit, response)
    return response


def show_login(
    visit: PageVisit,
    status: int,
    next_page: str,
    carried: CarriedForm | None = None,
    **details: object,
) -> Response:
    response = visit.render(
        "accounts/login.html", status, next_page=next_page, carried=carried, **details
    )
    mark_device(visit, response)
    return response


def _after_login(visit: PageVisit, form: LoginForm) -> Response:
    address = _admin_address(visit, form.next)
    if form.carried and _ADMIN_PAGE.fullmatch(form.next):
        # Ask before sending it: someone else may have left this login page open on a shared tablet.
        return visit.render("accounts/send_again.html", address=address, carried=form.carried)
    if not visit.request.cookies:  # the login page sets one, so they may be blocked
        return visit.redirect("admin_home", next=form.next, inloggad=1)
    return visit.redirect_to(address)


def _admin_address(visit: PageVisit, page: str) -> str:
    """Where to go after a login: always one of our admin pages, whatever the link asked for."""
    if _ADMIN_PAGE.fullmatch(page):
        return visit.settings.base_path + page
    return visit.url("list_sets")
