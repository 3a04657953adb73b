"""A player's hand, and the cover that it lies under."""

from typing import Annotated

from fastapi import APIRouter, Form, Response

from app.ishav.card_views import animal_view, function_card_view
from app.ishav.log import GAMES, IshavGame
from app.ishav.refusals import explain
from app.ishav.rules.choices import why_not
from app.ishav.rules.moves import Action, Move
from app.ishav.rules.state import Fighter, Phase
from app.ishav.screen import PlayerView, player_views, show_screen
from app.web.forms import Number
from app.web.problems import problem_for
from app.web.visit import Visit

router = APIRouter()


@router.get("/ishavsspelet/spel/{token}/hand/{number}")
def ishav_cover(visit: Visit, token: str, number: int) -> Response:
    game = GAMES.load(visit.database, token)
    player = _player(game, number)
    if game.state.phase is Phase.OVER:
        return show_screen(visit, game)
    return show_screen(visit, game, screen="cover", player=player)


@router.post("/ishavsspelet/spel/{token}/hand/{number}")
def ishav_hand(visit: Visit, token: str, number: int, seen: Annotated[Number, Form()]) -> Response:
    """A POST that must be up to date, so that no link, prefetch or old page opens a hand."""
    game = GAMES.load(visit.database, token)
    state, player, seat = game.state, _player(game, number), number - 1
    if seen != game.moves or state.phase is Phase.OVER:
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
            (function_card_view(card), reason and explain(reason))
            for card, reason in zip(hand.function_cards, reasons, strict=True)
        ],
    )


def _player(game: IshavGame, number: int) -> PlayerView:
    if not 1 <= number <= len(game.state.seats):
        raise problem_for(404)
    return player_views(game.state)[number - 1]
