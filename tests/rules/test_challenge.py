import pytest

from app.rules import Strategy
from app.rules.challenge import Bonus, Challenge

TWO_IN_COOPERATION = Bonus(2, Strategy.COOPERATE)


@pytest.mark.parametrize(("against", "allowed"), [(2, True), (3, False), (4, False)])
def test_the_creatures_number_must_be_strictly_higher(against, allowed):
    assert Challenge(own=3, against=against).is_allowed is allowed


@pytest.mark.parametrize("source", ["creature_bonus", "character_bonus"])
@pytest.mark.parametrize(
    ("against", "symbol", "allowed"),
    [
        (4, Strategy.COOPERATE, True),
        (5, Strategy.COOPERATE, False),
        (4, Strategy.DISTRACT, False),
        (4, None, False),
    ],
)
def test_3_with_2_in_cooperation_beats_4_on_a_cooperation_side_only(
    source, against, symbol, allowed
):
    challenge = Challenge(own=3, against=against, symbol=symbol, **{source: TWO_IN_COOPERATION})
    assert challenge.is_allowed is allowed


@pytest.mark.parametrize(("easier", "total"), [(False, 6), (True, 4)])
def test_bonuses_add_up_but_the_easier_variant_drops_the_creatures(easier, total):
    challenge = Challenge(
        own=3,
        against=5,
        symbol=Strategy.COOPERATE,
        creature_bonus=TWO_IN_COOPERATION,
        character_bonus=Bonus(1, Strategy.COOPERATE),
        easier=easier,
    )
    assert challenge.total == total


@pytest.mark.parametrize("symbol", [None, *Strategy])
def test_a_bonus_without_a_symbol_counts_against_any_side(symbol):
    assert Challenge(own=3, against=3, symbol=symbol, effect_bonus=Bonus(1)).is_allowed
