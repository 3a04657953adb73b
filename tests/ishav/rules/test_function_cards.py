import pytest

from app.ishav.rules.cards import Effect
from app.ishav.rules.choices import legal_choices
from app.ishav.rules.game import would_change_nothing
from app.ishav.rules.moves import Action, Reason
from app.ishav.rules.state import Phase
from tests.ishav.tables import (
    BLOW,
    DECK,
    MISS,
    animal,
    go_on,
    lay,
    meeting,
    play,
    powers,
    refusal,
    roll,
    trait,
)

TENS = [animal(10)] * 2


def test_only_the_compass_may_be_played_out_of_turn():
    names = [card.picture for card in DECK.function_cards]
    state = roll(meeting(TENS, TENS, cards={0: names}), MISS, 2, 6)
    assert sum(choice.action is Action.PLAY for choice in legal_choices(state)) == 8
    choices = legal_choices(roll(state, MISS))
    assert [names[c.card] for c in choices if c.action is Action.PLAY] == ["kompassen"]


def test_the_compass_out_of_turn_takes_the_turn():
    state = play(meeting(TENS, TENS, cards={1: ["kompassen"]}), 1)
    assert (state.turn, state.seats[1].function_cards) == (1, ())
    assert roll(state, MISS).turn == 0


def test_the_compass_on_ones_own_turn_gives_two_attacks_running():
    state = play(meeting(TENS, TENS, cards={0: ["kompassen"]}), 0)
    assert [roll(state, *[MISS] * misses).turn for misses in range(4)] == [0, 0, 1, 0]


def test_a_card_for_a_meeting_needs_an_animal_in_it():
    state = meeting(TENS, TENS, TENS, cards={2: ["kompassen"]})
    assert refusal(play, state, 2) is Reason.NOT_IN_MEETING


def test_no_card_is_played_between_a_hit_and_its_defence():
    state = roll(meeting(TENS, TENS, cards={1: ["kompassen"]}), 2)
    assert refusal(play, state, 1) is Reason.NOT_NOW


def test_a_doubled_effect_is_never_doubled_again():
    hunter = animal(5, trait(Effect.DOUBLE_DAMAGE))
    state = play(meeting([hunter], TENS, cards={0: ["norrskenet"]}), 0)
    assert powers(roll(state, 2, 6))[1] == 6


def test_a_function_card_holds_against_one_opposing_animal_only():
    state = roll(play(meeting(TENS, TENS, cards={0: ["norrskenet"]}), 0), 2, 6, MISS, 3, 6)
    assert powers(state)[1] == 0
    assert powers(roll(lay(go_on(state)), MISS, 2, 6))[1] == 8


def test_an_animal_taken_back_to_hand_loses_its_damage_and_effects():
    cards = {0: ["norrskenet", "livbojen"], 1: ["kikaren"]}
    state = roll(play(meeting([animal(9)], TENS, cards=cards), 0), MISS)
    state = play(roll(play(state, 1), *BLOW), 0)
    assert (state.phase, state.turn, powers(state)) == (Phase.LAY, 0, [None, 10])
    state = roll(lay(state), 2, 6, MISS)
    assert (powers(state), state.phase) == ([9, 8], Phase.ATTACK)


def test_the_lantern_draws_an_animal_from_the_pile():
    state = play(meeting(TENS, TENS, cards={0: ["skeppslyktan"]}, pile=(animal(7),)), 0)
    assert (state.seats[0].animals[-1], state.pile, state.turn) == (animal(7), (), 0)


def test_with_too_few_cards_the_lantern_takes_the_first_animal_knocked_out():
    state = play(meeting(TENS, [animal(4), animal(3), animal()], cards={0: ["skeppslyktan"]}), 0)
    assert state.seats[0].animals == (animal(10),)
    state = roll(lay(go_on(roll(state, *BLOW))), MISS, *BLOW)
    assert state.seats[0].animals == (animal(10), animal(4))


def test_the_lantern_can_bring_back_its_players_last_animal():
    state = roll(play(meeting([animal()], TENS, cards={0: ["skeppslyktan"]}), 0), MISS, *BLOW)
    assert powers(lay(go_on(state))) == [5, 10]


def test_the_fish_stew_heals_a_hurt_animal():
    state = meeting(TENS, TENS, cards={0: ["fiskgrytan"]})
    assert refusal(play, state, 0) is Reason.UNHURT
    assert powers(play(roll(state, MISS, *BLOW), 0))[0] == 9


@pytest.mark.parametrize(
    ("card", "rolls", "after"),
    [("snostormen", [3], [10, 7]), ("kikaren", [6, 6], [10, 4]), ("isflaket", [6, 5, 6], [7, 10])],
)
def test_a_function_card_lends_its_ability_to_the_animal_in_the_meeting(card, rolls, after):
    assert powers(roll(play(meeting(TENS, TENS, cards={0: [card]}), 0), *rolls)) == after


@pytest.mark.parametrize(
    ("card", "own", "other", "useless"),
    [
        ("kikaren", [animal(hits=(5, 6))], animal(), True),
        ("kikaren", [animal(hits=(5,))], animal(), False),
        ("snostormen", [animal()], animal(defends=()), True),
        ("snostormen", [animal()], animal(), False),
        ("norrskenet", [animal(5, trait(Effect.DOUBLE_DAMAGE))], animal(9), True),
        ("norrskenet", [animal()], animal(2), True),
        ("norrskenet", [animal()], animal(9), False),
        ("isflaket", [animal()], animal(hits=(1,)), True),
        ("livbojen", [animal()], animal(), True),
        ("livbojen", [animal(), animal()], animal(), False),
        ("kompassen", [animal()], animal(), False),
    ],
)
def test_a_card_that_would_change_nothing_is_known_beforehand(card, own, other, useless):
    assert would_change_nothing(meeting(own, [other], cards={0: [card]}), 0, 0) is useless
