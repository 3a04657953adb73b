from app.ishav.rules.moves import Action, Reason
from app.ishav.rules.state import Phase
from tests.ishav.tables import BLOW, MISS, animal, go_on, lay, make, meeting, powers, refusal, roll

ONE, THREE = [animal()], [animal()] * 3


def pair(state):
    return state.attacker, state.defender


def test_the_winner_keeps_its_damage_and_the_losers_new_animal_attacks_first():
    state = lay(go_on(roll(meeting(THREE, THREE), MISS, 3, 6, *BLOW)))
    assert (powers(state), pair(state)) == ([2, 5], (1, 0))


def test_the_last_player_with_an_animal_wins():
    state = roll(meeting(THREE, ONE), *BLOW)
    assert (state.phase, state.winner) == (Phase.OVER, 0)
    assert refusal(roll, state, 1) is Reason.GAME_OVER


def test_four_players_go_on_in_the_same_way_as_three():
    state = go_on(roll(meeting(THREE, THREE, THREE, THREE), *BLOW))
    assert pair(state) == (1, 2)
    state = go_on(roll(lay(lay(state)), MISS, *BLOW))
    assert (pair(state), state.phase) == ((2, 0), Phase.ATTACK)
    state = go_on(roll(state, *BLOW))
    assert (pair(state), powers(state)) == ((3, 0), [None, None, 5, None])


def test_a_player_without_animals_is_passed_over():
    assert pair(go_on(roll(meeting(THREE, ONE, THREE, THREE), *BLOW))) == (2, 3)


def test_when_two_players_are_left_nobody_waits():
    assert pair(go_on(roll(meeting(THREE, ONE, THREE), *BLOW))) == (2, 0)


def test_a_waiting_animal_keeps_its_player_in_the_game():
    state = lay(lay(go_on(roll(meeting(ONE, THREE, ONE), *BLOW))))
    assert pair(go_on(roll(state, *BLOW))) == (1, 0)


def test_a_game_ended_early_goes_to_the_most_animals_and_then_the_most_power():
    assert make(meeting([animal(20)], THREE), Action.END).winner == 1
    assert make(roll(meeting(THREE, THREE), 2, 6), Action.END).winner == 0
    assert make(meeting(THREE, THREE), Action.END).winner is None
