"""Who the admins are, and the one-time links that let someone choose a password."""

from datetime import datetime, timedelta

from sqlmodel import Session, col, delete, func, select

from app.accounts.tokens import issue
from app.db import Database
from app.db.tables.accounts import Account, KnownDevice, Login, OneTimeLink


def find_admin(session: Session, email: str) -> Account | None:
    return session.exec(select(Account).where(Account.email == email)).first()


def count_admins(session: Session) -> int:
    return session.exec(select(func.count()).select_from(Account)).one()


def set_password(session: Session, email: str, password_hash: str) -> Account:
    """Sets the password, creating the admin if need be.

    Logins and links that were obtained with the old password stop working.
    """
    account = find_admin(session, email) or Account(email=email, password_hash=password_hash)
    account.password_hash = password_hash
    session.add(account)
    session.flush()
    session.exec(delete(Login).where(col(Login.account_id) == account.id))
    session.exec(delete(KnownDevice).where(col(KnownDevice.account_id) == account.id))
    session.exec(delete(OneTimeLink).where(col(OneTimeLink.issuer_id) == account.id))
    withdraw_links(session, email)
    withdraw_links(session, None)
    return account


def remove(session: Session, account: Account) -> None:
    """Removes an admin, with their logins and the links that they made."""
    withdraw_links(session, account.email)
    session.delete(account)


def withdraw_links(session: Session, email: str | None) -> None:
    """Deletes the one-time links for `email`, or with None those for creating the first admin."""
    session.exec(delete(OneTimeLink).where(col(OneTimeLink.email) == email))


LINK_HOURS = 24
LINK_PATH = "/admin/lank/{token}"
_LASTS = timedelta(hours=LINK_HOURS)


def first_admin_link(database: Database, now: datetime) -> str | None:
    """The path of a new link that creates the first admin, if there is no admin yet.

    Earlier links stay valid, since another server may be showing one.
    """
    with database.write() as session:
        if count_admins(session):
            return None
        token = issue(session, OneTimeLink, now, _LASTS, email=None, issuer_id=None)
    return LINK_PATH.format(token=token)


def link_for(session: Session, email: str, issuer_id: int, now: datetime, token: str = "") -> str:
    """The path of a new one-time link, which replaces any earlier link for the same person."""
    withdraw_links(session, email)
    token = issue(session, OneTimeLink, now, _LASTS, token, email=email, issuer_id=issuer_id)
    return LINK_PATH.format(token=token)
