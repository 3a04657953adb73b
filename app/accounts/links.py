"""One-time links: for the first admin, for an invitation and for a forgotten password."""

from datetime import datetime, timedelta

from sqlmodel import Session

from app.accounts.admins import count_admins, withdraw_links
from app.accounts.tokens import issue
from app.db import Database
from app.db.tables.accounts import OneTimeLink

LINK_HOURS = 24
LINK_PATH = "/admin/lank/{token}"
_LASTS = timedelta(hours=LINK_HOURS)


def first_admin_link(database: Database, now: datetime) -> str | None:
    """Its path, while there is no admin. Earlier ones stay good, as another server may show one."""
    with database.write() as session:
        if count_admins(session):
            return None
        token = issue(session, OneTimeLink, now, _LASTS, email=None, issuer_id=None)
    return LINK_PATH.format(token=token)


def link_for(session: Session, email: str, issuer_id: int, now: datetime) -> str:
    """Its path. It replaces any earlier link for the same person."""
    withdraw_links(session, email)
    token = issue(session, OneTimeLink, now, _LASTS, email=email, issuer_id=issuer_id)
    return LINK_PATH.format(token=token)
