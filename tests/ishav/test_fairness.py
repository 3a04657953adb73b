import pytest

from benchmarks.ishav_fairness import simulate
from tests.ishav.tables import DECK

GAMES = 100
# Three standard errors of so few games. The benchmark plays enough to hold seats to 10 points.
TOLERANCE = 15


@pytest.mark.parametrize("players", [2, 3, 4])
def test_random_games_all_end_use_every_card_and_favour_no_seat(players):
    tally = simulate(DECK, players, GAMES)
    assert (tally.unfinished, tally.unused) == (0, set())
    assert tally.shares(tally.by_seat) == pytest.approx([100 / players] * players, abs=TOLERANCE)
