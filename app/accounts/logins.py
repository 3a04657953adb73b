"""Who is logged in on this device."""

import secrets
from dataclasses import dataclass
from datetime import timedelta

from fastapi import Response
from sqlmodel import Session

from app.accounts.tokens import issue, look_up, revoke
from app.db.tables.accounts import Account, KnownDevice, Login
from app.web.visit import PageVisit

LOGIN_COOKIE = "login"
LOGIN_LASTS = timedelta(hours=12)
DEVICE_COOKIE = "login_device"
DEVICE_IS_KNOWN_FOR = timedelta(days=365)


@dataclass(frozen=True)
class LoggedInAdmin:
    id: int
    email: str


def logged_in_admin(visit: PageVisit) -> LoggedInAdmin | None:
    token = visit.request.cookies.get(LOGIN_COOKIE, "")
    with visit.database.read() as session:
        login = look_up(session, Login, token, visit.now)
        account = session.get(Account, login.account_id) if login else None
        return LoggedInAdmin(account.id, account.email) if account else None


def start_login(visit: PageVisit, session: Session, account_id: int, response: Response) -> None:
    """Both tokens are new, so one that someone planted in the browser is worth nothing."""
    for kind, cookie, lifetime in (
        (Login, LOGIN_COOKIE, LOGIN_LASTS),
        (KnownDevice, DEVICE_COOKIE, DEVICE_IS_KNOWN_FOR),
    ):
        revoke(session, kind, visit.request.cookies.get(cookie, ""))
        token = issue(session, kind, visit.now, lifetime, account_id=account_id)
        visit.set_cookie(response, cookie, token, lifetime)


def end_login(visit: PageVisit, response: Response) -> None:
    with visit.database.write() as session:
        revoke(session, Login, visit.request.cookies.get(LOGIN_COOKIE, ""))
    visit.set_cookie(response, LOGIN_COOKIE, "", timedelta())


def mark_device(visit: PageVisit, response: Response) -> None:
    """Tells this browser's guesses from those of others at the same address."""
    if DEVICE_COOKIE not in visit.request.cookies:
        visit.set_cookie(response, DEVICE_COOKIE, secrets.token_urlsafe(24), timedelta(hours=1))
