"""Logging in and out."""

from datetime import timedelta

from fastapi import APIRouter, Response

from app.accounts.logins import LOGIN_COOKIE
from app.accounts.tokens import revoke
from app.db.tables.accounts import Login
from app.site import Visit

router = APIRouter(prefix="/admin")


@router.get("")
def admin_home(visit: Visit) -> Response:
    return visit.render("admin.html")


@router.post("/logga-ut")
def log_out(visit: Visit) -> Response:
    with visit.database.write() as session:
        revoke(session, Login, visit.request.cookies.get(LOGIN_COOKIE, ""))
    response = visit.redirect("home")
    visit.set_cookie(response, LOGIN_COOKIE, "", timedelta())
    return response
