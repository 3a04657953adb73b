"""The list of admins: inviting, resetting a password and removing."""

import hmac
import secrets
from base64 import urlsafe_b64encode
from typing import Annotated

from fastapi import Form, Response
from sqlmodel import Session, select

from app.accounts import admins
from app.accounts.admins import LINK_HOURS, link_for
from app.accounts.guard import Admin, admin_router
from app.accounts.logins import LOGIN_COOKIE
from app.accounts.tokens import look_up
from app.db.tables.accounts import Account, OneTimeLink
from app.i18n import _
from app.web.forms import Email, Line, Number, email_fault
from app.web.problems import ProblemError, problem_for
from app.web.visit import PageVisit, Visit

router = admin_router()


@router.get("/administratorer")
def list_admins(visit: Visit, admin: Admin) -> Response:
    return _show_list(visit, admin)


@router.post("/administratorer")
def invite_admin(visit: Visit, admin: Admin, email: Annotated[Email, Form()] = "") -> Response:
    if error := email_fault(email):
        return _show_list(visit, admin, email, error)
    with visit.database.write() as session:
        if not admins.find_admin(session, email):
            return _new_link(visit, session, email, admin)
    return _show_list(
        visit, admin, email, _("%(email)s är redan administratör.") % {"email": email}
    )


@router.get("/administratorer/lank")
def show_new_link(visit: Visit, nonce: Line = "") -> Response:
    token = _link_token(visit, nonce)
    with visit.database.read() as session:
        link = look_up(session, OneTimeLink, token, visit.now)
    if link is None:
        advice = _(
            "Den är använd, ersatt eller för gammal, eller så har du loggat ut sedan den skapades."
        )
        raise ProblemError(410, _("Länken går inte att visa"), advice)
    return visit.render(
        "accounts/new_link.html",
        email=link.email,
        link=visit.origin + visit.url("open_link", token=token),
        hours=LINK_HOURS,
        local_only=visit.reachable_origin is None,
    )


@router.post("/administratorer/dra-tillbaka")
def withdraw_link(visit: Visit, email: Annotated[Email, Form()]) -> Response:
    with visit.database.write() as session:
        admins.withdraw_links(session, email)
    return visit.redirect("list_admins", done="withdrawn")


@router.post("/administratorer/{account_id}/ny-lank")
def reset_password(visit: Visit, admin: Admin, account_id: Number) -> Response:
    if account_id == admin.id:  # a link would get around the need for the current password
        return visit.redirect("password_form")
    with visit.database.write() as session:
        return _new_link(visit, session, _account(session, account_id).email, admin)


@router.get("/administratorer/{account_id}/ta-bort")
def confirm_removing_admin(visit: Visit, admin: Admin, account_id: Number) -> Response:
    with visit.database.read() as session:
        account = _removable(session, account_id)
    return visit.render("accounts/remove.html", account=account, admin=admin)


@router.post("/administratorer/{account_id}/ta-bort")
def remove_admin(visit: Visit, account_id: Number) -> Response:
    with visit.database.write() as session:
        admins.remove(session, _removable(session, account_id))
    return visit.redirect("list_admins", done="removed")


def _account(session: Session, account_id: int) -> Account:
    if account := session.get(Account, account_id):
        return account
    raise problem_for(404)


def _removable(session: Session, account_id: int) -> Account:
    account = _account(session, account_id)
    if admins.count_admins(session) == 1:
        heading = _("Den sista administratören kan inte tas bort")
        raise ProblemError(409, heading, _("Bjud in någon annan först."))
    return account


def _show_list(visit: PageVisit, admin: Admin, email: str = "", error: str = "") -> Response:
    with visit.database.read() as session:
        accounts = session.exec(select(Account).order_by(Account.email)).all()
        links = session.exec(select(OneTimeLink).where(OneTimeLink.expires_at > visit.now))
        open_until = {link.email: link.expires_at for link in links if link.email}
    return visit.render(
        "accounts/admins.html",
        400 if error else 200,
        admin=admin,
        accounts=accounts,
        open_until=open_until,
        invited=open_until.keys() - {account.email for account in accounts},
        email=email,
        error=error,
    )


def _new_link(visit: PageVisit, session: Session, email: str, admin: Admin) -> Response:
    """Makes a link, which is shown on a page of its own so that a reload does not replace it."""
    nonce = secrets.token_urlsafe(12)
    link_for(session, email, admin.id, visit.now, _link_token(visit, nonce))
    return visit.redirect("show_new_link", nonce=nonce)


def _link_token(visit: PageVisit, nonce: str) -> str:
    """Derives a link's token from the admin's login, so that it need not be stored."""
    digest = hmac.digest(visit.request.cookies[LOGIN_COOKIE].encode(), nonce.encode(), "sha256")
    return urlsafe_b64encode(digest[:24]).decode()
