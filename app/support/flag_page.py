"""The page for flagging a scenario. Anyone can guess its address, so it shows no scenario text."""

from typing import Annotated

from fastapi import APIRouter, Form, Response
from sqlmodel import Session, select

from app.db.tables.library import Revision
from app.db.tables.movelog import GameRow
from app.db.tables.support import Flag
from app.site import PageVisit, Visit
from app.support.flags import TooManyFlagsError, add_flag, reasons
from app.web.forms import Line, Number
from app.web.language import _

router = APIRouter()


@router.get("/flagga/tack")
def flag_sent(visit: Visit) -> Response:
    return visit.render("support/flagged.html")


@router.get("/flagga/{revision_id}")
def flag_scenario(visit: Visit, revision_id: Number) -> Response:
    if _scenario_id(visit, revision_id) is None:
        return visit.render("support/not_flaggable.html", 404)
    return _show(visit, 200)


@router.post("/flagga/{revision_id}")
def send_flag(
    visit: Visit, revision_id: Number, match: Line = "", reason: Annotated[str, Form()] = ""
) -> Response:
    if (scenario_id := _scenario_id(visit, revision_id)) is None:
        return visit.render("support/not_flaggable.html", 404)
    if reason not in reasons():
        return _show(visit, 400, _("Välj vad som är fel."))
    flag = Flag(
        scenario_id=scenario_id, revision_id=revision_id, reason=reason, received_at=visit.now
    )
    try:
        with visit.database.write() as session:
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
    return visit.render("support/flag.html", status, reasons=reasons(), error=error)
