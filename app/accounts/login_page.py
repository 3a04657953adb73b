"""Logging in and out."""

import re
from typing import Annotated

from fastapi import APIRouter, Form, Query, Response
from pydantic import BaseModel, Json

from app.accounts.admins import count_admins
from app.accounts.carried_form import CarriedForm
from app.accounts.guessing import TooManyTriesError, check_password
from app.accounts.logins import end_login, logged_in_admin, mark_device, start_login
from app.db.tables.accounts import Account
from app.i18n import _
from app.web.forms import Email
from app.web.visit import PageVisit, Visit

router = APIRouter(prefix="/admin")

_ADMIN_PAGE = re.compile(r"/admin(/[\w%~-][\w%~.-]*)+(\?[!-~]*)?", re.ASCII)


class LoginForm(BaseModel):
    email: Email = ""
    password: str = ""
    next: str = ""
    carried: Json[CarriedForm] | None = None


@router.get("")
def admin_home(visit: Visit, next_page: Annotated[str, Query(alias="next")] = "") -> Response:
    if logged_in_admin(visit):
        return visit.redirect_to(_admin_address(visit, next_page))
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
        response = _way_on(visit, form)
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


def _way_on(visit: PageVisit, form: LoginForm) -> Response:
    address = _admin_address(visit, form.next)
    if form.carried and _ADMIN_PAGE.fullmatch(form.next):
        # Never sent unseen: someone else may have left this login page open on a shared tablet.
        return visit.render("accounts/send_again.html", address=address, carried=form.carried)
    return visit.redirect_to(address)


def _admin_address(visit: PageVisit, page: str) -> str:
    """A login leads only to our own admin pages, whatever its link asked for."""
    if _ADMIN_PAGE.fullmatch(page):
        return visit.settings.base_path + page
    return visit.url("list_sets")
