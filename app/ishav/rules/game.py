"""A game is its set-up and its moves: `start` it, then `apply` each."""

from app.ishav.rules.attack import roll_attack, roll_defence
from app.ishav.rules.function_cards import play
from app.ishav.rules.meetings import lay, next_meeting
from app.ishav.rules.moves import Action, Move
from app.ishav.rules.opening import roll_for_tie, start
from app.ishav.rules.state import Phase, State, Undo

__all__ = ["ROLLS", "apply", "start"]

ROLLS = {Phase.TIE: roll_for_tie, Phase.ATTACK: roll_attack, Phase.DEFEND: roll_defence}


def apply(state: State, move: Move) -> State:
    """The move must have come from `decide`: it is not checked again."""
    if move.action is Action.UNDO and state.undo:
        return state.undo.before._replace(moves=state.moves + 1)
    # Real dice are tapped in one by one, and the whole attack is told together.
    after = _make(state if state.mid_roll else state._replace(events=()), move)
    app_rolled = move.action is Action.ROLL and not state.setup.real_dice
    # What has been seen cannot be unseen: neither the app's dice nor the top of the pile.
    final = app_rolled or len(after.pile) < len(state.pile)
    return after._replace(moves=state.moves + 1, undo=None if final else Undo(move, state))


def _make(state: State, move: Move) -> State:
    match move.action:
        case Action.LAY:
            return lay(state, move.seat, move.card)
        case Action.PLAY:
            return play(state, move.seat, move.card)
        case Action.ROLL:
            for face in move.faces:
                state = ROLLS[state.phase](state, face)
            return state
        case Action.NEXT_MEETING:
            return next_meeting(state)
        case Action.END:
            return state._replace(phase=Phase.OVER, winner=_leader(state), events=())
        case Action.UNDO:
            raise ValueError("there is nothing to undo")


def _leader(state: State) -> int | None:
    standings = [(seat.animals_left, seat.power_left) for seat in state.seats]
    best = max(standings)
    return standings.index(best) if standings.count(best) == 1 else None
