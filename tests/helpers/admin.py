"""Admins who are already logged in, so that no test waits for Argon2 unless it wants to."""

import pytest
from argon2 import PasswordHasher, profiles
from sqlmodel import select

from app.accounts.logins import LOGIN_COOKIE, LOGIN_LASTS
from app.accounts.tokens import issue
from app.db.tables.accounts import Account, Login

EMAIL = "larare@example.org"
PASSWORD = "sju gula tranor dansar"
_QUICK_HASH = PasswordHasher.from_parameters(profiles.CHEAPEST).hash(PASSWORD)


def add_admin(database, email=EMAIL):
    """Their password is PASSWORD. Returns the account's id."""
    with database.write() as session:
        account = session.exec(select(Account).where(Account.email == email)).first()
        account = account or Account(email=email, password_hash=_QUICK_HASH)
        session.add(account)
    return account.id


def login_token(database, now, email=EMAIL):
    account_id = add_admin(database, email)
    with database.write() as session:
        return issue(session, Login, now, LOGIN_LASTS, account_id=account_id)


@pytest.fixture
def new_admin(new_visitor, database, clock):
    """Each call is another logged-in device, with no page open yet."""

    def arrive(email=EMAIL):
        visitor = new_visitor(page=None)
        token = login_token(database, clock(), email)
        visitor.http.cookies.set(LOGIN_COOKIE, token, domain="127.0.0.1")
        return visitor

    return arrive


@pytest.fixture
def admin(new_admin):
    return new_admin()


@pytest.fixture
def admin_tablet(new_tablet, address, database, clock):
    page = new_tablet(address)
    token = login_token(database, clock())
    page.context.add_cookies([{"name": LOGIN_COOKIE, "value": token, "url": address}])
    return page


def log_in(visitor, email=EMAIL, password=PASSWORD):
    """On the login page that the visitor has open."""
    return visitor.fill("E-postadress", email).fill("Lösenord", password).press("Logga in")


def is_logged_in(visitor):
    return "Logga ut" in visitor.open("/admin").buttons
