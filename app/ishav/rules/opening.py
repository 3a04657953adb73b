"""Who starts: the player after the one who holds the weakest animal."""

from collections.abc import Mapping

from app.ishav.rules.deal import Setup
from app.ishav.rules.events import Spared, TieRoll
from app.ishav.rules.state import Phase, Seat, State


def start(setup: Setup) -> State:
    seats = tuple(Seat(player.animals, player.function_cards) for player in setup.players)
    weakest = {n: min(animal.power for animal in seat.animals) for n, seat in enumerate(seats)}
    state = State(setup=setup, seats=seats, pile=setup.pile, phase=Phase.TIE)
    return _spare_lowest(state, weakest, by_die=False)


def roll_for_tie(state: State, face: int) -> State:
    faces = (*state.tie_faces, face)
    state = state.telling(TieRoll(state.turn, face))
    if len(faces) < len(state.tied):
        return state._replace(tie_faces=faces)
    return _spare_lowest(state, dict(zip(state.tied, faces, strict=True)), by_die=True)


def _spare_lowest(state: State, values: Mapping[int, int], *, by_die: bool) -> State:
    lowest = tuple(seat for seat, value in values.items() if value == min(values.values()))
    if len(lowest) > 1:
        return state._replace(tied=lowest, tie_faces=())
    starter, second = ((lowest[0] + step) % len(state.seats) for step in (1, 2))
    return state._replace(
        phase=Phase.LAY, attacker=starter, defender=second, tied=(), tie_faces=()
    ).telling(Spared(lowest[0], starter, by_die))
