"""Setting up a game, or going on with the running one."""

from typing import Annotated

from fastapi import APIRouter, Form, Response
from pydantic import BaseModel, Field

from app.i18n import _
from app.ishav.log import DEVICE, GAMES
from app.ishav.refusals import explain
from app.ishav.rules.cards import Deck
from app.ishav.rules.deal import MAX_PLAYERS, MIN_PLAYERS, deal, most_players
from app.ishav.rules.moves import RefusedError
from app.ishav.screen import default_name, player_views
from app.web.forms import Line
from app.web.visit import PageVisit, Visit

router = APIRouter()

MAX_NAME = 20


class SetupForm(BaseModel):
    players: int = Field(MIN_PLAYERS, ge=MIN_PLAYERS, le=MAX_PLAYERS)
    names: list[Line] = Field([], max_length=MAX_PLAYERS)
    real_dice: bool = False
    small_deck: bool = False

    def name(self, number: int) -> str:
        return self.names[number - 1] if number <= len(self.names) else ""


def deck_of(visit: PageVisit) -> Deck:
    deck: Deck = visit.request.app.state.ishav_deck
    return deck


@router.get("/ishavsspelet")
def ishav_setup(visit: Visit) -> Response:
    """The form starts as the device's latest game did, so a rematch is one tap."""
    if (game := DEVICE.latest(visit)) is None:
        return _show_setup(visit, SetupForm())
    setup = game.setup
    form = SetupForm(
        players=min(len(setup.players), most_players(deck_of(visit))),
        names=[player.name for player in setup.players],
        real_dice=setup.real_dice,
        small_deck=setup.small_deck,
    )
    return _show_setup(visit, form)


@router.post("/ishavsspelet")
def ishav_start(visit: Visit, form: Annotated[SetupForm, Form()]) -> Response:
    names = [form.name(number) for number in range(1, form.players + 1)]
    if fault := _name_fault(names):
        return _show_setup(visit, form, fault)
    try:
        setup = deal(
            deck_of(visit),
            names,
            visit.random,
            real_dice=form.real_dice,
            small_deck=form.small_deck,
        )
    except RefusedError as error:
        return _show_setup(visit, form, explain(error.reason))
    with visit.database.write() as session:
        visit.quota.admit(session, visit.client_address, visit.now)
        game = GAMES.start(session.connection(), setup, visit.now)
    return visit.redirect("ishav_game", token=game.token)


def _name_fault(names: list[str]) -> str | None:
    if max(map(len, names)) > MAX_NAME:
        return _("Ett namn får ha högst %(limit)s tecken.") % {"limit": MAX_NAME}
    shown = {(name or default_name(number)).casefold() for number, name in enumerate(names, 1)}
    return _("Spelarna behöver olika namn.") if len(shown) < len(names) else None


def _show_setup(visit: PageVisit, form: SetupForm, fault: str | None = None) -> Response:
    return visit.render(
        "ishav/setup.html",
        status=422 if fault else 200,
        form=form,
        fault=fault,
        running=[(game.token, player_views(game.state)) for game in DEVICE.running(visit)],
        most_players=most_players(deck_of(visit)),
        max_name=MAX_NAME,
    )
