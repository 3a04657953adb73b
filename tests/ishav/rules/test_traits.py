from itertools import product

import pytest

from app.ishav.rules.cards import FACES, AnimalType, Effect
from app.ishav.rules.events import AttackRoll
from app.ishav.rules.meetings import damage, side
from app.ishav.rules.moves import Action
from app.ishav.rules.state import Phase
from tests.ishav.tables import BLOW, DECK, MISS, animal, make, meeting, powers, roll, trait

LAND, WATER, FLYING = AnimalType.LAND, AnimalType.WATER, AnimalType.FLYING


@pytest.mark.parametrize(
    ("ability", "rolls", "left"),
    [
        (trait(Effect.ALSO_HITS, faces=(4,)), (4, 6), 6),
        (trait(Effect.MISSES, faces=(3,)), (3,), 10),
        (trait(Effect.UNSTOPPABLE, faces=(3,)), (3,), 7),
        (trait(Effect.EXTRA_DAMAGE, amount=2), (3, 6), 5),
        (trait(Effect.LESS_DAMAGE, amount=1), (3, 6), 8),
        (trait(Effect.DOUBLE_DAMAGE), (3, 6), 4),
    ],
)
def test_an_attackers_trait_changes_the_attack_and_is_named(ability, rolls, left):
    state = roll(meeting([animal(5, ability)], [animal(10)]), *rolls)
    assert (powers(state)[1], state.attacker) == (left, 1)
    assert [cause for event in state.events for cause in event.because] == [ability]


@pytest.mark.parametrize(
    ("ability", "rolls", "left"),
    [
        (trait(Effect.ALSO_DEFENDS, faces=(6,)), (3, 6), 10),
        (trait(Effect.NO_DEFENCE), (3,), 7),
        (trait(Effect.ARMOUR, amount=1), (3, 6), 8),
        (trait(Effect.ARMOUR, amount=6), (3, 6), 9),
        (trait(Effect.VULNERABLE, amount=1), (3, 6), 6),
    ],
)
def test_a_defenders_trait_changes_the_attack_and_is_named(ability, rolls, left):
    state = roll(meeting([animal()], [animal(10, ability)]), *rolls)
    assert (powers(state)[1], state.attacker) == (left, 1)
    assert [cause for event in state.events for cause in event.because] == [ability]


@pytest.mark.parametrize(("facing", "left"), [(WATER, 4), (LAND, 7)])
def test_a_trait_against_one_type_counts_against_no_other(facing, left):
    hunter = animal(5, trait(Effect.DOUBLE_DAMAGE, against=WATER))
    assert powers(roll(meeting([hunter], [animal(10, type=facing)]), 3, 6))[1] == left


@pytest.mark.parametrize(
    ("attacker", "defender", "left"),
    [(FLYING, WATER, 6), (LAND, FLYING, 6), (LAND, WATER, 10), (WATER, FLYING, 7), (LAND, LAND, 7)],
)
def test_each_type_has_an_advantage_over_one_other(attacker, defender, left):
    hands = [animal(type=attacker)], [animal(10, type=defender)]
    assert powers(roll(meeting(*hands, advantages=DECK.advantages), 3, 6))[1] == left


def test_a_flock_rolls_once_for_each_animal():
    state = roll(meeting([animal(5, trait(Effect.FLOCK, amount=3))], [animal(10)]), 2, 6, MISS)
    assert (state.turn, powers(state)[1]) == (0, 8)
    state = roll(state, 3, 6)
    assert (state.turn, powers(state)[1]) == (1, 5)
    assert roll(state, MISS).turn == 0


def test_a_flock_stops_rolling_when_its_opponent_is_out():
    state = meeting([animal(5, trait(Effect.FLOCK, amount=3))], [animal(), animal()])
    assert roll(state, *BLOW).phase is Phase.KNOCKED_OUT


@pytest.mark.parametrize("seed", range(5))
def test_one_tap_on_the_apps_dice_plays_a_whole_attack_with_its_defences(seed):
    state = meeting([animal(5, trait(Effect.FLOCK, amount=3))], [animal(20)], real_dice=False)
    state = make(state, Action.ROLL, seed)
    assert sum(isinstance(event, AttackRoll) for event in state.events) == 3
    assert (state.phase, state.turn) == (Phase.ATTACK, 1)


@pytest.mark.parametrize(("amount", "left"), [(1, 4), (9, 5)])
def test_an_animal_that_recovers_does_so_after_a_win_and_up_to_full_power(amount, left):
    state = meeting([animal(5, trait(Effect.RECOVERS, amount=amount))], [animal(), animal()])
    assert powers(roll(state, MISS, 2, 6, *BLOW)) == [left, 0]


def test_no_traits_can_make_an_animal_harmless_or_untouchable():
    timid = animal(5, trait(Effect.MISSES, faces=FACES), trait(Effect.LESS_DAMAGE, amount=6))
    walled = animal(5, trait(Effect.ALSO_DEFENDS, faces=FACES))
    assert powers(roll(meeting([timid], [walled]), 2, 2)) == [5, 4]


def test_every_animal_in_the_deck_can_hurt_every_other():
    for one, other in product(DECK.animals, repeat=2):
        state = meeting([one], [other], advantages=DECK.advantages)
        attacker, defender = side(state, 0, 1), side(state, 1, 0)
        assert set(FACES) - defender.defends
        assert damage(min(attacker.hits), attacker, defender)[0] > 0
