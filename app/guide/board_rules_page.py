"""The rules for a table that plays on screen, with every card of its deck."""

from fastapi import APIRouter, Response

from app.matches.board.cards import printed_view
from app.rules.board.cards import Deck
from app.web.visit import Visit

router = APIRouter()


@router.get("/regler/pa-skarmen")
def board_rules(visit: Visit) -> Response:
    deck: Deck = visit.request.app.state.board_deck
    return visit.render(
        "guide/board_rules.html",
        creatures=[printed_view(card) for card in deck.creatures],
        effect_cards=[printed_view(card) for card in deck.effect_cards],
        scenario_card=printed_view(deck.scenario_cards[0]),
    )
