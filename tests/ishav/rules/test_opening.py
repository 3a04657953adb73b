from dataclasses import replace
from random import Random

import pytest
from pydantic import TypeAdapter

from app.ishav.rules.deal import Setup, deal
from app.ishav.rules.game import start
from app.ishav.rules.moves import Action, Reason
from app.ishav.rules.state import Phase
from tests.ishav.tables import DECK, animal, lay, make, refusal, roll, seated


@pytest.mark.parametrize("players", [2, 3, 4])
def test_each_player_is_dealt_five_animals_and_two_function_cards(players):
    setup = deal(DECK, "ABCD"[:players], Random(1))
    assert {(len(p.animals), len(p.function_cards)) for p in setup.players} == {(5, 2)}
    cards = [*setup.pile, *(c for p in setup.players for c in (*p.animals, *p.function_cards))]
    assert len({card.picture for card in cards}) == len(cards)


def test_the_pile_has_an_animal_for_the_lantern_unless_the_deck_is_small():
    assert len(deal(DECK, "ABCD", Random(1)).pile) == 1
    assert deal(DECK, "ABCD", Random(1), small_deck=True).pile == ()


@pytest.mark.parametrize(("animals", "names"), [(32, "A"), (32, "ABCDE"), (14, "ABC")])
def test_it_takes_two_to_four_players_and_five_animals_each(animals, names):
    deck = replace(DECK, animals=DECK.animals[:animals])
    assert refusal(deal, deck, names, Random(1)) is Reason.NUMBER_OF_PLAYERS


def test_a_deal_comes_back_from_json_as_it_was():
    setup, adapter = deal(DECK, "ABCD", Random(2)), TypeAdapter(Setup)
    assert adapter.validate_json(adapter.dump_json(setup)) == setup


def test_the_player_with_the_weakest_animal_is_spared_from_starting():
    state = start(seated([animal(4)], [animal(9), animal(3)], [animal(5)]))
    assert state.turn == 2
    assert refusal(make, state, Action.LAY, seat=1) is Reason.NOT_YOUR_TURN
    assert lay(state).turn == 0


def test_a_tie_is_rolled_for_until_one_player_is_lowest():
    state = start(seated([animal(3)], [animal(4)], [animal(3)], [animal(3)]))
    assert (state.phase, state.tied) == (Phase.TIE, (0, 2, 3))
    state = roll(state, 2, 2, 5)
    assert (state.phase, state.tied) == (Phase.TIE, (0, 2))
    state = roll(state, 1, 6)
    assert (state.phase, state.turn) == (Phase.LAY, 1)


def test_the_app_rolls_for_everyone_in_a_tie_at_once():
    state = make(start(seated([animal()], [animal()], [animal()], real_dice=False)), Action.ROLL)
    assert [event.seat for event in state.events[:3]] == [0, 1, 2]
