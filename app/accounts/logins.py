"""Who is logged in on this device."""

from dataclasses import dataclass
from datetime import timedelta

from app.accounts.tokens import look_up
from app.db.tables.accounts import Account, Login
from app.site import PageVisit

LOGIN_COOKIE = "login"
LOGIN_LASTS = timedelta(hours=12)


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
