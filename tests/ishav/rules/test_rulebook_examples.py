import pytest

from app.ishav.rules.game import start
from app.ishav.rules.state import Phase
from tests.ishav.tables import BLOW, CARDS, DECK, MISS, animal, go_on, lay, powers, roll, seated

OCTOPUS, CUB = CARDS["blackfisken"], CARDS["isbjornsungen"]


def test_the_two_printed_cards_have_the_rulebooks_values():
    assert (OCTOPUS.power, OCTOPUS.hits, OCTOPUS.defends) == (5, (2, 3, 4), (5, 6))
    assert (CUB.power, CUB.hits, CUB.defends) == (4, (2, 3), (1,))


def test_the_octopus_beats_the_polar_bear_cub_roll_by_roll():
    state = lay(lay(start(seated([OCTOPUS], [CUB, animal()], advantages=DECK.advantages))))
    for seat, face, after in [
        (0, 3, [5, 4]),
        (1, 5, [5, 1]),  # the defence fails
        (1, 6, [5, 1]),  # a miss needs no defence
        (0, 4, [5, 1]),
        (1, 1, [5, 1]),  # blocked
        (1, 2, [5, 1]),
        (0, 3, [3, 1]),
        (0, 2, [3, 1]),
        (1, 3, [3, 0]),  # no lower than 0
    ]:
        assert state.turn == seat
        state = roll(state, face)
        assert powers(state) == after
        assert not any(event.because for event in state.events)
    assert state.phase is Phase.KNOCKED_OUT
    assert powers(go_on(state)) == [3, None]


@pytest.mark.parametrize(("rolls", "winner"), [(BLOW, 1), ((MISS, *BLOW), 2)])
def test_with_three_players_the_next_winner_attacks_the_waiting_animal(rolls, winner):
    state = start(seated([animal(5)] * 2, [animal(5)] * 2, [animal(4)] * 2))
    state = roll(lay(lay(state)), MISS, 2, 6, *BLOW)
    assert powers(state) == [3, 0, None]

    state = go_on(state)
    assert (state.phase, state.attacker, state.defender) == (Phase.LAY, 1, 2)
    state = lay(lay(state))
    assert powers(state) == [3, 5, 4]

    state = go_on(roll(state, *rolls))
    assert (state.phase, state.attacker, state.defender) == (Phase.ATTACK, winner, 0)
    assert powers(roll(state, 2, 6))[0] == 1
