"""Choosing a password: through a one-time link, or by giving the current one."""

from typing import Annotated

from fastapi import APIRouter, Form, Response
from pydantic import BaseModel
from sqlmodel import Session

from app.accounts.admins import LINK_PATH, set_password
from app.accounts.guard import Admin, LoginRequiredError, admin_router
from app.accounts.logins import LOGIN_COOKIE, TooManyTriesError, check_password, start_login
from app.accounts.passwords import MIN_LENGTH, hash_password, password_error
from app.accounts.tokens import look_up
from app.db.tables.accounts import Login, OneTimeLink
from app.i18n import _
from app.web.forms import Email, email_fault
from app.web.problems import ProblemError
from app.web.visit import PageVisit, Visit

public = APIRouter()
router = admin_router()


class NewPassword(BaseModel):
    password: str = ""
    password_again: str = ""  # optional, since the user can reveal the password instead

    def errors(self, email: str) -> dict[str, str]:
        if self.password_again not in ("", self.password):
            return {"password": _("De två lösenorden är inte lika. Skriv dem igen.")}
        return {"password": error} if (error := password_error(self.password, email)) else {}


class LinkForm(NewPassword):
    email: Email = ""


@public.get(LINK_PATH)
def open_link(visit: Visit, token: str) -> Response:
    """Shows the form without using up the link, since chat apps open links to preview them."""
    with visit.database.read() as session:
        link = _valid_link(visit, session, token)
    return _show_link(visit, link, link.email or "", {})


@public.post(LINK_PATH)
def use_link(visit: Visit, token: str, form: Annotated[LinkForm, Form()]) -> Response:
    with visit.database.read() as session:
        link = _valid_link(visit, session, token)
    email = link.email or form.email
    errors = ({"email": error} if (error := email_fault(email)) else {}) | form.errors(email)
    if errors:
        return _show_link(visit, link, email, errors)
    password_hash = hash_password(form.password)
    response = visit.redirect("admin_home", inloggad=1)
    with visit.database.write() as session:
        _valid_link(visit, session, token)  # someone may have used it while we hashed
        account = set_password(session, email, password_hash)
        start_login(visit, session, account.id, response)
    return response


def _valid_link(visit: PageVisit, session: Session, token: str) -> OneTimeLink:
    if link := look_up(session, OneTimeLink, token, visit.now):
        return link
    advice = _(
        "Den är redan använd eller för gammal. Logga in om du har valt ett lösenord, "
        "eller be om en ny länk."
    )
    raise ProblemError(404, _("Länken gäller inte längre"), advice)


def _show_link(visit: PageVisit, link: OneTimeLink, email: str, errors: dict[str, str]) -> Response:
    return visit.render(
        "accounts/link.html",
        400 if errors else 200,
        first=link.email is None,
        email=email,
        errors=errors,
        min_length=MIN_LENGTH,
    )


class PasswordForm(NewPassword):
    current_password: str = ""


@router.get("/losenord")
def password_form(visit: Visit, admin: Admin) -> Response:
    return _show(visit, admin, 200, {})


@router.post("/losenord")
def change_password(visit: Visit, admin: Admin, form: Annotated[PasswordForm, Form()]) -> Response:
    if errors := form.errors(admin.email):
        return _show(visit, admin, 400, errors)
    try:
        if not check_password(visit, admin.email, form.current_password):
            wrong = _("Det nuvarande lösenordet stämmer inte.")
            return _show(visit, admin, 400, {"current_password": wrong})
    except TooManyTriesError as error:
        return _show(visit, admin, 429, {"current_password": str(error)})
    password_hash = hash_password(form.password)
    response = visit.redirect("list_admins", done="password")
    with visit.database.write() as session:
        if not look_up(session, Login, visit.request.cookies[LOGIN_COOKIE], visit.now):
            raise LoginRequiredError  # removed while we hashed, and must not be created again
        set_password(session, admin.email, password_hash)
        start_login(visit, session, admin.id, response)
    return response


def _show(visit: PageVisit, admin: Admin, status: int, errors: dict[str, str]) -> Response:
    return visit.render(
        "accounts/password.html", status, email=admin.email, errors=errors, min_length=MIN_LENGTH
    )
