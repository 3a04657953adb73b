"""Who is logged in on this device, and limits on guessing a password.

Every browser has a few tries. Browsers that have never logged in as this admin also share a
limit, since a script can pose as any number of them. Nothing is limited by address alone.
"""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from datetime import timedelta
from math import ceil
from threading import BoundedSemaphore

from fastapi import Response
from sqlalchemy import Connection, bindparam
from sqlmodel import Session, select

from app.accounts.admins import find_admin
from app.accounts.passwords import password_matches
from app.accounts.tokens import hash_token, issue, look_up, revoke
from app.db.tables.accounts import Account, KnownDevice, Login
from app.i18n import _, ngettext
from app.web.throttle import Throttle
from app.web.visit import PageVisit

LOGIN_COOKIE = "login"
LOGIN_LASTS = timedelta(hours=12)
DEVICE_COOKIE = "login_device"
DEVICE_IS_KNOWN_FOR = timedelta(days=365)


@dataclass(frozen=True)
class LoggedInAdmin:
    id: int
    email: str


_ADMIN_BY_LOGIN = (
    select(Account.id, Account.email)
    .join(Login)
    .where(Login.token_hash == bindparam("token_hash"), Login.expires_at > bindparam("now"))
)


def logged_in_admin(visit: PageVisit) -> LoggedInAdmin | None:
    with visit.database.engine.connect() as connection:
        return admin_in(connection, visit)


def admin_in(connection: Connection, visit: PageVisit) -> LoggedInAdmin | None:
    """`logged_in_admin`, inside a transaction. A device without a login costs no query."""
    if not (token := visit.request.cookies.get(LOGIN_COOKIE)):
        return None
    values = {"token_hash": hash_token(token), "now": visit.now}
    row = connection.execute(_ADMIN_BY_LOGIN, values).first()
    return LoggedInAdmin(*row) if row else None


def start_login(visit: PageVisit, session: Session, account_id: int, response: Response) -> None:
    """Logs in with new tokens, so that a token planted in the browser beforehand is useless."""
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
    """Sets a cookie that tells this browser's tries from those of others at the same address."""
    if DEVICE_COOKIE not in visit.request.cookies:
        visit.set_cookie(response, DEVICE_COOKIE, secrets.token_urlsafe(24), timedelta(hours=1))


PER_BROWSER = Throttle("password per browser", 5, timedelta(minutes=2))
ALL_NEW_BROWSERS = Throttle("password from new browsers", 10, timedelta(minutes=1))
QUEUE_LENGTH = 8

# Limits how many password checks may wait, since each holds a thread that taps also need.
_places = BoundedSemaphore(QUEUE_LENGTH)


class TooManyTriesError(Exception):
    """Its text tells the visitor how long to wait."""


def check_password(visit: PageVisit, email: str, password: str) -> Account | None:
    """The admin, if the password is theirs. An unknown e-mail is treated like any other."""
    browser = visit.request.cookies.get(DEVICE_COOKIE, "")
    with visit.database.read() as session:
        account = find_admin(session, email)
        device = look_up(session, KnownDevice, browser, visit.now)
    known = account and device and device.account_id == account.id
    limits = {PER_BROWSER: f"{email} {browser or visit.client_address}"}
    if not known:
        limits[ALL_NEW_BROWSERS] = email
    with nullcontext() if known else _place_in_queue():
        _take_a_try(visit, limits)  # before hashing, or parallel guesses would pass the limit
        if not password_matches(password, account.password_hash if account else None):
            return None
    with visit.database.write() as session:
        for throttle, who in limits.items():
            # The password was right, so the try is given back.
            throttle.count(session, who, visit.now, tries=-1)
    return account


def _take_a_try(visit: PageVisit, limits: dict[Throttle, str]) -> None:
    with visit.database.write() as session:
        for throttle, who in limits.items():
            if wait := throttle.wait(session, who, visit.now):
                seconds = ceil(wait.total_seconds())
                message = ngettext(
                    "För många försök. Vänta %(num)s sekund och försök igen.",
                    "För många försök. Vänta %(num)s sekunder och försök igen.",
                    seconds,
                )
                raise TooManyTriesError(message % {"num": seconds})
        for throttle, who in limits.items():
            throttle.count(session, who, visit.now)


@contextmanager
def _place_in_queue() -> Iterator[None]:
    if not _places.acquire(blocking=False):
        raise TooManyTriesError(_("Många försöker logga in just nu. Försök igen om en stund."))
    try:
        yield
    finally:
        _places.release()
