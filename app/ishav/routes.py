"""Ishavsspelet's pages: the set-up, the table, a player's hand and the rules."""

from typing import Annotated

from fastapi import APIRouter, Form, Response
from pydantic import BaseModel, Field

from app.i18n import _
from app.ishav.cards import animal_view, function_card_view, trait_view, type_name
from app.ishav.log import DEVICE, GAMES, IshavGame
from app.ishav.rules.cards import AnimalType, Deck
from app.ishav.rules.choices import decide, why_not
from app.ishav.rules.deal import MAX_PLAYERS, MIN_PLAYERS, Setup, deal, most_players
from app.ishav.rules.game import would_change_nothing
from app.ishav.rules.moves import Action, Move, RefusedError
from app.ishav.rules.state import Fighter, State
from app.ishav.screen import PlayerView, default_name, explain, player_views, show_screen
from app.play.lesson import LessonStatus
from app.play.tap import Table, TapForm, TapRefusedError, take_tap
from app.web.forms import Line, Number
from app.web.problems import problem_for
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
    with visit.database.write_keyed() as session:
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


class Tap(TapForm):
    action: Action
    seat: Number = 1
    card: Number = 0
    face: Number | None = None

    def choice(self) -> Move:
        return Move(
            self.action, self.seat - 1, self.card, () if self.face is None else (self.face,)
        )


class IshavTable(Table[Setup, State, Move, Tap]):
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
        return form.action is move.action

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
    return take_tap(visit, IshavTable(), token, form)


@router.get("/ishavsspelet/spel/{token}/hand/{number}")
def ishav_cover(visit: Visit, token: str, number: int) -> Response:
    game = GAMES.load(visit.database, token)
    player = _player(game, number)
    if game.state.over:
        return show_screen(visit, game)
    return show_screen(visit, game, screen="cover", player=player)


@router.post("/ishavsspelet/spel/{token}/hand/{number}")
def ishav_hand(visit: Visit, token: str, number: int, seen: Annotated[Number, Form()]) -> Response:
    """A POST that must be up to date, so that no link, prefetch or old page opens a hand."""
    game = GAMES.load(visit.database, token)
    state, player, seat = game.state, _player(game, number), number - 1
    if seen != game.moves or state.over:
        return show_screen(visit, game)
    hand = state.seats[seat]
    opponent = None if hand.fighter else state.facing(seat)  # whom an animal laid now would meet
    reasons = [why_not(state, Move(Action.PLAY, seat, n)) for n in range(len(hand.function_cards))]
    return show_screen(
        visit,
        game,
        screen="hand",
        player=player,
        may_lay=why_not(state, Move(Action.LAY, seat)) is None,
        animals=[
            animal_view(Fighter(animal, animal.power), opponent, state.setup.advantages)
            for animal in hand.animals
        ],
        function_cards=[
            (
                function_card_view(card),
                reason and explain(reason),
                not reason and would_change_nothing(state, seat, place),
            )
            for place, (card, reason) in enumerate(zip(hand.function_cards, reasons, strict=True))
        ],
    )


def _player(game: IshavGame, number: int) -> PlayerView:
    if not 1 <= number <= len(game.state.seats):
        raise problem_for(404)
    return player_views(game.state)[number - 1]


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
