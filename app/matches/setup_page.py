"""The start page: setting up a match, a rematch, or going on with the running one."""

from contextlib import suppress
from dataclasses import asdict, replace
from typing import Annotated

from fastapi import APIRouter, Form, Query, Response
from pydantic import Field

from app import rules
from app.db.tables.library import Character
from app.i18n import _
from app.library.chosen import ScenarioIds, chosen_by_id
from app.library.deck_choice import DeckChoice, DeckForm, NothingToDealError, choose_deck, pick_deck
from app.library.lists import in_use
from app.library.playable_sets import Candidate
from app.matches.dealing import Past, deal
from app.matches.log import DEVICE, MATCHES, MatchGame, MatchSetup
from app.matches.screen import show_screen
from app.matches.starting import MAX_TEAM_NAME, TableForm, choices_of, deal_board, set_up_match
from app.matches.views import team_views
from app.movelog import NoSuchGameError
from app.play.device import Unfinished
from app.play.lesson import lesson_status
from app.play.names import invisible_name_fault, look_alike
from app.web.forms import Line
from app.web.visit import PageVisit, Visit

router = APIRouter()


class SetupForm(TableForm, DeckForm):
    after: Line = ""  # the address of the match that this one follows
    scenario: ScenarioIds = Field(default=[])  # chosen one by one, in place of a set
    with_swapped: bool = False  # asked for, since the table had swapped every scenario away


class AllSwappedError(Exception):
    pass


@router.get("/")
def home(visit: Visit, scenario: Annotated[ScenarioIds | None, Query()] = None) -> Response:
    return _show_setup(visit, SetupForm(scenario=scenario or []))


@router.get("/fortsatt")
def continue_match(visit: Visit) -> Response:
    if unfinished := _unfinished(visit):
        return visit.redirect("show_match", token=unfinished[0].game.token)
    return visit.redirect("home")


@router.post("/match/{token}/dolj")
def dismiss_match(visit: Visit, token: str) -> Response:
    return DEVICE.dismiss(visit, token, then="home")


@router.get("/match/{token}/igen")
def play_again(visit: Visit, token: str) -> Response:
    setup = MATCHES.load(visit.database, token).setup
    if setup.in_lesson:
        return visit.redirect("play_again_in_lesson", token=token)
    if setup.trial_page:
        return visit.redirect_to(visit.nearest_page(setup.trial_page))
    choices = choices_of(setup) | asdict(setup.choice) | {"after": token}
    return _show_setup(visit, SetupForm.model_validate(choices))


@router.post("/")
def start(visit: Visit, form: Annotated[SetupForm, Form()]) -> Response:
    if fault := invisible_name_fault([form.name_1, form.name_2]) or _name_fault(form):
        return _show_setup(visit, form, fault)
    try:
        game = _start(visit, form)
    except AllSwappedError:
        fault = _(
            "Alla de här scenarierna har nyss bytts bort. Välj ett annat set, "
            "eller tryck på ”Starta match” igen för att ta med dem ändå."
        )
        return _show_setup(visit, form.model_copy(update={"with_swapped": True}), fault)
    except NothingToDealError as error:
        return _show_setup(visit, form, str(error))
    if not visit.is_htmx:
        return DEVICE.remember(visit, visit.redirect("show_match", token=game.token), game)
    response = show_screen(visit, game)
    response.headers["HX-Push-Url"] = visit.url("show_match", token=game.token)
    return DEVICE.remember(visit, response, game)


def _start(visit: PageVisit, form: SetupForm) -> MatchGame:
    choice, candidates, language = _candidates(visit, form)
    past = _past(visit, form)
    with visit.database.read() as session:
        deck = deal(session, candidates, past, visit.random)
        if candidates and not deck:
            if not form.with_swapped:
                raise AllSwappedError
            past = Past()
            deck = deal(session, candidates, past, visit.random)
        if form.scenario:
            deck = [
                candidate.revision_id for candidate in candidates if candidate.revision_id in deck
            ]
        board = deal_board(visit, form)
        setup = set_up_match(
            session, form, deck, choice=choice, language=language, past=past, board=board
        )
    with visit.database.write_keyed() as session:
        game = MATCHES.start(session.connection(), setup, visit.now)
        visit.quota.admit(session, visit.client_address, visit.now)
    return game


def _candidates(visit: PageVisit, form: SetupForm) -> tuple[DeckChoice, list[Candidate], str]:
    """With the language that they are in."""
    if form.scenario:
        chosen = chosen_by_id(visit.database, form.scenario)
        return (
            replace(chosen.choice(), scenario=tuple(chosen.ids)),
            chosen.candidates,
            chosen.language,
        )
    choice, offered = choose_deck(visit.database, form)
    candidates = offered.in_play(sensitive=choice.sensitive, left_out=choice.left_out)
    return choice, candidates, offered.details.language


def _past(visit: PageVisit, form: SetupForm) -> Past:
    with suppress(NoSuchGameError):
        return Past.on_device(visit, MATCHES.load(visit.database, form.after))
    return Past.on_device(visit)


def _unfinished(visit: PageVisit) -> list[Unfinished[MatchSetup, rules.Match, rules.Move]]:
    def has_time(game: MatchGame) -> bool:
        lesson = lesson_status(visit, game.token) if game.setup.in_lesson else None
        return not (lesson and lesson.time_limit.applied_to(game.state).over)

    return [each for each in DEVICE.unfinished(visit) if has_time(each.game)]


def _name_fault(form: SetupForm) -> str | None:
    if max(len(form.name_1), len(form.name_2)) > MAX_TEAM_NAME:
        return _("Ett lagnamn får ha högst %(limit)s tecken.") % {"limit": MAX_TEAM_NAME}
    if look_alike([form.name_1 or _("Lag Sol"), form.name_2 or _("Lag Måne")]):
        return _("Lagen behöver olika namn.")
    return None


def _show_setup(visit: PageVisit, form: SetupForm, fault: str | None = None) -> Response:
    picker = pick_deck(visit.database, form)
    with visit.database.read() as session:
        characters = in_use(session, Character)
    return visit.render(
        "matches/setup.html",
        status=422 if fault else 200,
        form=form,
        picker=picker,
        chosen=chosen_by_id(visit.database, form.scenario).candidates if form.scenario else None,
        characters=characters,
        fault=fault,
        max_name=MAX_TEAM_NAME,
        running=[(each, team_views(each.game)) for each in _unfinished(visit)],
        dismissed=DEVICE.just_dismissed(visit),
    )
