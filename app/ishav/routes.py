"""Ishavsspelet's pages: the set-up, the table and the rules."""

from typing import Annotated

from fastapi import Form, Response
from pydantic import BaseModel, Field

from app.i18n import _
from app.ishav import hand_page
from app.ishav.cards import animal_view, function_card_view, trait_view, type_name
from app.ishav.log import DEVICE, GAMES, IshavGame
from app.ishav.rules.cards import AnimalType, Deck
from app.ishav.rules.choices import decide
from app.ishav.rules.deal import MAX_PLAYERS, MIN_PLAYERS, Setup, deal, most_players
from app.ishav.rules.moves import Action, Move, RefusedError
from app.ishav.rules.state import Fighter, State
from app.ishav.screen import default_name, explain, player_views, show_screen
from app.play.lesson import LessonStatus
from app.play.names import invisible_name_fault, look_alike
from app.play.tap import TapForm, TapHandler, TapRefusedError, take_tap
from app.web.forms import Line, Number
from app.web.links import join_routers
from app.web.visit import PageVisit, Visit

router = join_routers(hand_page.router)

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
    if fault := invisible_name_fault(names) or _name_fault(names):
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
    with visit.database.write_keyed() as session:
        visit.quota.admit(session, visit.client_address, visit.now)
        game = GAMES.start(session.connection(), setup, visit.now)
    return visit.redirect("ishav_game", token=game.token)


def _name_fault(names: list[str]) -> str | None:
    if max(map(len, names)) > MAX_NAME:
        return _("Ett namn får ha högst %(limit)s tecken.") % {"limit": MAX_NAME}
    if look_alike([name or default_name(number) for number, name in enumerate(names, 1)]):
        return _("Spelarna behöver olika namn.")
    return None


def _show_setup(visit: PageVisit, form: SetupForm, fault: str | None = None) -> Response:
    return visit.render(
        "ishav/setup.html",
        status=422 if fault else 200,
        form=form,
        fault=fault,
        running=[(each, player_views(each.game.state)) for each in DEVICE.unfinished(visit)],
        dismissed=DEVICE.just_dismissed(visit),
        most_players=most_players(deck_of(visit)),
        max_name=MAX_NAME,
    )


@router.post("/ishavsspelet/spel/{token}/dolj")
def ishav_dismiss(visit: Visit, token: str) -> Response:
    return DEVICE.dismiss(visit, token, then="ishav_setup")


class Tap(TapForm):
    action: Action
    seat: Number = 1
    card: Number = 0
    face: Number | None = None

    def choice(self) -> Move:
        return Move(
            self.action, self.seat - 1, self.card, () if self.face is None else (self.face,)
        )


class IshavTapHandler(TapHandler[Setup, State, Move, Tap]):
    log = GAMES
    route = "ishav_game"

    def decide(self, visit: PageVisit, game: IshavGame, form: Tap) -> Move:
        try:
            return decide(game.state, form.choice(), visit.random)
        except RefusedError as error:
            raise TapRefusedError(explain(error.reason)) from None

    def finishes(self, move: Move) -> bool:
        return move.action is Action.END

    def is_repeat(self, form: Tap, move: Move) -> bool:
        if move.action in (Action.LAY, Action.PLAY):
            return form.choice() == move
        return form.action is move.action and form.choice().faces in ((), move.faces)

    def show(
        self,
        visit: PageVisit,
        game: IshavGame,
        form: Tap,
        refusal: TapRefusedError | None = None,
        lesson: LessonStatus | None = None,
    ) -> Response:
        if refusal:
            return show_screen(visit, game, notice=refusal.notice, status=refusal.status)
        return show_screen(visit, game)


@router.get("/ishavsspelet/spel/{token}")
def ishav_game(visit: Visit, token: str) -> Response:
    game = GAMES.load(visit.database, token)
    return DEVICE.remember(visit, show_screen(visit, game), game)


@router.post("/ishavsspelet/spel/{token}")
def ishav_tap(visit: Visit, token: str, form: Annotated[Tap, Form()]) -> Response:
    return take_tap(visit, IshavTapHandler(), token, form)


@router.get("/ishavsspelet/regler")
def ishav_rules(visit: Visit, spel: str = "") -> Response:
    deck = deck_of(visit)
    advantages = {
        kind: [trait_view(each.trait) for each in deck.advantages if each.type is kind]
        for kind in AnimalType
    }
    return visit.render(
        "ishav/rules.html",
        token=spel,
        own_deck=visit.settings.ishav_deck is not None,
        types=[(kind, type_name(kind), traits) for kind, traits in advantages.items()],
        animals=[animal_view(Fighter(animal, animal.power)) for animal in deck.animals],
        function_cards=[function_card_view(card) for card in deck.function_cards],
    )
