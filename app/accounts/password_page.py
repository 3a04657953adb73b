"""Changing one's own password."""

from typing import Annotated

from fastapi import Form, Response
from pydantic import BaseModel

from app.accounts.admins import set_password
from app.accounts.guard import Admin, LoginRequiredError, admin_router
from app.accounts.guessing import TooManyTriesError, check_password
from app.accounts.logins import LOGIN_COOKIE, start_login
from app.accounts.passwords import MIN_LENGTH, hash_password, password_fault
from app.accounts.tokens import look_up
from app.db.tables.accounts import Login
from app.i18n import _
from app.web.visit import PageVisit, Visit

router = admin_router()


class PasswordForm(BaseModel):
    current_password: str = ""
    password: str = ""


@router.get("/losenord")
def password_form(visit: Visit, admin: Admin) -> Response:
    return _show(visit, admin, 200, {})


@router.post("/losenord")
def change_password(visit: Visit, admin: Admin, form: Annotated[PasswordForm, Form()]) -> Response:
    if fault := password_fault(form.password, admin.email):
        return _show(visit, admin, 400, {"password": fault})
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
