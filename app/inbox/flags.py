"""Flagging a scenario. The reasons are fixed, so a child at the tablet can write nothing.

Anyone can guess the page's address, so it shows no scenario text.
"""

from datetime import timedelta
from typing import Annotated

from fastapi import APIRouter, Form, Response
from sqlmodel import Session, select

from app.db.tables.inbox import Flag, FlagCount
from app.db.tables.library import Revision
from app.db.tables.movelog import GameRow
from app.i18n import _
from app.web.forms import Line, Number
from app.web.throttle import Throttle
from app.web.visit import PageVisit, Visit

ONCE = Throttle("same flag", 1, timedelta(days=1))
PER_ADDRESS = Throttle("flags per address", 60, timedelta(minutes=10))


class TooManyFlagsError(Exception):
    """This address has flagged more than a school would."""


def reasons() -> dict[str, str]:
    return {
        "answer": _("Svaret verkar vara fel"),
        "unclear": _("Det är svårt att förstå"),
        "age": _("Det passar inte åldern"),
        "hurtful": _("Det är kränkande eller fördomsfullt"),
        "typo": _("Det har ett stavfel"),
    }


def add_flag(session: Session, flag: Flag, sender: str, address: str) -> None:
    """A sender's second flag of the same kind on the same day is not counted."""
    now = flag.received_at
    who = f"{sender} {flag.revision_id} {flag.reason}"
    if ONCE.take(session, who, now):
        return
    if PER_ADDRESS.take(session, address, now):
        raise TooManyFlagsError

    # Locked, since an admin may be erasing it or marking it as done.
    same = (
        select(Flag).filter_by(revision_id=flag.revision_id, reason=flag.reason).with_for_update()
    )
    entry = session.exec(same).first() or flag
    entry.times += 1
    entry.received_at, entry.done = now, False
    count = session.get(FlagCount, (flag.scenario_id, flag.reason))
    count = count or FlagCount(scenario_id=flag.scenario_id, reason=flag.reason)
    count.times += 1
    session.add_all([entry, count])


router = APIRouter()


@router.get("/flagga/tack")
def flag_sent(visit: Visit) -> Response:
    return visit.render("inbox/flagged.html")


@router.get("/flagga/{revision_id}")
def flag_scenario(visit: Visit, revision_id: Number) -> Response:
    if _scenario_id(visit, revision_id) is None:
        return visit.render("inbox/not_flaggable.html", 404)
    return _show(visit, 200)


@router.post("/flagga/{revision_id}")
def send_flag(
    visit: Visit, revision_id: Number, match: Line = "", reason: Annotated[str, Form()] = ""
) -> Response:
    if (scenario_id := _scenario_id(visit, revision_id)) is None:
        return visit.render("inbox/not_flaggable.html", 404)
    if reason not in reasons():
        return _show(visit, 400, _("Välj vad som är fel."))
    flag = Flag(
        scenario_id=scenario_id, revision_id=revision_id, reason=reason, received_at=visit.now
    )
    try:
        with visit.database.write_keyed(f"flags {scenario_id}") as session:
            sender = match if _is_a_match(session, match) else visit.client_address
            add_flag(session, flag, sender, visit.client_address)
    except TooManyFlagsError:
        advice = _("Det har kommit många flaggor från ert nätverk. Försök igen om tio minuter.")
        return _show(visit, 429, advice)
    return visit.redirect("flag_sent", match=match or None)


def _scenario_id(visit: PageVisit, revision_id: int) -> int | None:
    """None for a lesson's own scenario, which belongs to no set and goes with its lesson."""
    with visit.database.read() as session:
        return session.exec(select(Revision.scenario_id).filter_by(id=revision_id)).first()


def _is_a_match(session: Session, token: str) -> bool:
    return session.exec(select(GameRow.id).filter_by(token=token)).first() is not None


def _show(visit: PageVisit, status: int, error: str = "") -> Response:
    return visit.render("inbox/flag.html", status, reasons=reasons(), error=error)
