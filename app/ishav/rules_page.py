"""The rules in our own words, and every card of the deck."""

from fastapi import APIRouter, Response

from app.ishav.card_texts import type_name
from app.ishav.card_views import animal_view, function_card_view, trait_view
from app.ishav.rules.cards import AnimalType
from app.ishav.rules.state import Fighter
from app.ishav.setup_page import deck_of
from app.web.visit import Visit

router = APIRouter()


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
