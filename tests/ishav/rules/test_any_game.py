from random import Random

import pytest

from app.ishav.rules.choices import decide, legal_choices
from app.ishav.rules.deal import deal
from app.ishav.rules.game import apply, start
from app.ishav.rules.moves import Action
from app.ishav.rules.state import Phase
from app.ishav.story import tell
from tests.ishav.tables import DECK


@pytest.mark.parametrize("names", ["AB", "ABC", "ABCD"])
@pytest.mark.parametrize("real_dice", [False, True])
@pytest.mark.parametrize("small_deck", [False, True])
def test_whatever_is_played_or_undone_no_animal_is_in_two_places(names, real_dice, small_deck):
    random = Random(f"{names} {real_dice} {small_deck}")
    state = start(deal(DECK, names, random, real_dice=real_dice, small_deck=small_deck))
    while state.phase is not Phase.OVER:
        choices = [choice for choice in legal_choices(state) if choice.action is not Action.END]
        weights = [1 if choice.action is Action.UNDO else 4 for choice in choices]
        state = apply(state, decide(state, random.choices(choices, weights)[0], random))

        fighters = [seat.fighter for seat in state.seats if seat.fighter and seat.fighter.power]
        animals = [*state.pile, *(f.animal for f in fighters)]
        animals += (animal for seat in state.seats for animal in seat.animals)
        assert len({animal.picture for animal in animals}) == len(animals)
        assert all(0 < fighter.power <= fighter.animal.power for fighter in fighters)
        told = sum(len(paragraph.sentences) for paragraph in tell(state, list(names)))
        assert told == len(state.events)
    assert state.still_in == [state.winner]
