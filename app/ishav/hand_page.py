"""A player's hand, and the cover screen that hides it until the player taps."""

from datetime import timedelta
from typing import Annotated

from fastapi import APIRouter, Form, Response

from app.ishav.cards import animal_view, function_card_view
from app.ishav.log import GAMES, IshavGame
from app.ishav.rules.choices import why_not
from app.ishav.rules.game import would_change_nothing
from app.ishav.rules.moves import Action, Move
from app.ishav.rules.state import Fighter
from app.ishav.screen import PlayerView, explain, player_views, show_screen
from app.web.forms import Number
from app.web.problems import problem_for
from app.web.visit import PageVisit, Visit

router = APIRouter()

HAND_COOKIE = "ishav_hand"  # allows one view of a hand, and is then deleted
_KEEP_COOKIE = timedelta(minutes=1)


@router.get("/ishavsspelet/spel/{token}/hand/{number}")
def ishav_cover(visit: Visit, token: str, number: int) -> Response:
    game = GAMES.load(visit.database, token)
    player = _player(game, number)
    if game.state.over:
        return show_screen(visit, game)
    if visit.request.cookies.get(HAND_COOKIE) != _permit(game, player):
        return show_screen(visit, game, screen="cover", player=player)
    response = _show_hand(visit, game, player)
    visit.set_cookie(response, HAND_COOKIE, "", timedelta(0))
    return response


@router.post("/ishavsspelet/spel/{token}/hand/{number}")
def ishav_hand(visit: Visit, token: str, number: int, seen: Annotated[Number, Form()]) -> Response:
    """Opens a hand. It needs a POST from the current screen, so no link or old page can do it."""
    game = GAMES.load(visit.database, token)
    player = _player(game, number)
    if seen != game.moves or game.state.over:
        return show_screen(visit, game)
    if visit.is_htmx or not visit.request.cookies:  # a browser that blocks cookies can still play
        return _show_hand(visit, game, player)
    # Redirect: a hand in the reply to this POST would show again after Back and a reload.
    response = visit.redirect("ishav_cover", token=token, number=number)
    visit.set_cookie(response, HAND_COOKIE, _permit(game, player), _KEEP_COOKIE)
    return response


def _permit(game: IshavGame, player: PlayerView) -> str:
    return f"{game.token}.{game.moves}.{player.number}"


def _show_hand(visit: PageVisit, game: IshavGame, player: PlayerView) -> Response:
    state, seat = game.state, player.number - 1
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
