"""Trying a set before it is published: as an admin, or by a link that an admin hands out."""

from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Form, Response
from sqlmodel import delete, select

from app.accounts.guard import admin_router
from app.db.tables.library import Character
from app.db.tables.site import TrialLink
from app.i18n import _
from app.library.deck_choice import DeckChoice, NothingToDealError
from app.library.lists import in_use
from app.library.playable_sets import PlayableSet, playable_set
from app.matches.dealing import Past, deal
from app.matches.log import DEVICE, MATCHES
from app.matches.starting import TableForm, deal_board, set_up_match
from app.movelog import new_token
from app.web.forms import Line, Number
from app.web.problems import ProblemError
from app.web.visit import PageVisit, Visit

router = admin_router()
public = APIRouter()


class TrialForm(TableForm):
    sensitive: bool = False


Posted = Annotated[TrialForm, Form()]


@router.get("/set/{set_id}/provspela")
def try_set(visit: Visit, set_id: Number) -> Response:
    return _show(visit, _set_to_try(visit, set_id), TrialForm(), as_admin=True)


@router.post("/set/{set_id}/provspela")
def start_admins_trial(visit: Visit, set_id: Number, form: Posted) -> Response:
    return _start(visit, _set_to_try(visit, set_id), form, as_admin=True)


@router.post("/set/{set_id}/provlank")
def make_trial_link(visit: Visit, set_id: Number) -> Response:
    """A link that a colleague has already made is kept, since it may have been handed out."""
    _set_to_try(visit, set_id)
    with visit.database.write() as session:
        if session.get(TrialLink, set_id) is None:
            session.add(TrialLink(set_id=set_id, token=new_token()))
    return visit.redirect("try_set", set_id=set_id)


@router.post("/set/{set_id}/provlank/dra-tillbaka")
def withdraw_trial_link(visit: Visit, set_id: Number) -> Response:
    with visit.database.write() as session:
        session.exec(delete(TrialLink).filter_by(set_id=set_id))
    return visit.redirect("try_set", set_id=set_id, done="withdrawn")


@public.get("/provspel/{token}")
def open_trial_link(visit: Visit, token: Line) -> Response:
    return _show(visit, _set_behind(visit, token), TrialForm(), as_admin=False)


@public.post("/provspel/{token}")
def start_trial(visit: Visit, token: Line, form: Posted) -> Response:
    return _start(visit, _set_behind(visit, token), form, as_admin=False)


def _set_to_try(visit: PageVisit, set_id: int) -> PlayableSet:
    if found := playable_set(visit.database, set_id, or_draft=True):
        return found
    advice = _("Det är arkiverat, eller har inget scenario att spela.")
    raise ProblemError(404, _("Setet går inte att provspela"), advice)


def _set_behind(visit: PageVisit, token: str) -> PlayableSet:
    with visit.database.read() as session:
        set_id = session.exec(select(TrialLink.set_id).filter_by(token=token)).first()
    if set_id is None:
        advice = _("Provspelet är avslutat. Fråga den som gav dig länken.")
        raise ProblemError(404, _("Länken gäller inte längre"), advice)
    return _set_to_try(visit, set_id)


def _start(visit: PageVisit, tried: PlayableSet, form: TrialForm, *, as_admin: bool) -> Response:
    candidates, past = tried.in_play(sensitive=form.sensitive), Past.on_device(visit)
    try:
        with visit.database.read() as session:
            setup = set_up_match(
                session,
                form.model_copy(update={"name_1": "", "name_2": ""}),  # the page asks for none
                deal(session, candidates, Past(past.met), visit.random),
                choice=DeckChoice(tried.details.id, form.sensitive),
                language=tried.details.language,
                past=past,
                board=deal_board(visit, form),
            )
    except NothingToDealError as error:
        return _show(visit, tried, form, str(error), as_admin=as_admin)
    setup = replace(setup, trial=True, trial_page=visit.request.url.path)
    with visit.database.write_keyed() as session:
        game = MATCHES.start(session.connection(), setup, visit.now)
        visit.quota.admit(session, visit.client_address, visit.now)
    return DEVICE.remember(visit, visit.redirect("show_match", token=game.token), game)


def _show(
    visit: PageVisit, tried: PlayableSet, form: TrialForm, error: str = "", *, as_admin: bool
) -> Response:
    with visit.database.read() as session:
        characters = in_use(session, Character)
        link = session.get(TrialLink, tried.details.id) if as_admin else None
    return visit.render(
        "matches/trial_for_admin.html" if as_admin else "matches/trial.html",
        422 if error else 200,
        tried=tried,
        form=form,
        error=error,
        characters=characters,
        link=link and visit.origin + visit.url("open_trial_link", token=link.token),
    )
