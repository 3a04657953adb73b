"""Which moves are legal now, and why the others are not."""

from enum import StrEnum

from app.rules.moves import Action, Team
from app.rules.state import Match, Phase

# A long match takes about 100. Past the limit, only the moves that finish it are left.
MAX_MOVES = 1000
FINISHING = {Action.SOLVE, Action.FAIL, Action.ANSWER, Action.SHOW_RESULT, Action.END}

_BETWEEN_SCENARIOS = (Phase.CHOOSING, Phase.REVEALED)
_PHASES = {
    Action.DEFEAT_CREATURE: (Phase.CHOOSING,),
    Action.DRAW: _BETWEEN_SCENARIOS,
    Action.SKIP: (Phase.JUDGING,),
    Action.SOLVE: (Phase.JUDGING,),
    Action.FAIL: (Phase.JUDGING,),
    Action.ANSWER: (Phase.NAMING,),
    Action.NEXT_TURN: _BETWEEN_SCENARIOS,
    Action.SHOW_RESULT: (Phase.REVEALED,),
    Action.SWITCH_TEAM: tuple(Phase),
    Action.CORRECT: _BETWEEN_SCENARIOS,
    Action.END: _BETWEEN_SCENARIOS,
}
_CANDIDATES = {
    phase: (Action.UNDO, *(action for action, phases in _PHASES.items() if phase in phases))
    for phase in Phase
}


class Reason(StrEnum):
    MATCH_OVER = "match over"
    TOO_MANY_MOVES = "too many moves"
    SCENARIO_UNFINISHED = "scenario unfinished"
    OUT_OF_ORDER = "out of order"
    CREATURE_DEFEATED = "creature already defeated"
    NO_CARDS = "no cards in this variant"
    DECK_EMPTY = "deck empty"
    ALREADY_ANSWERED = "already answered"
    NOTHING_TO_UNDO = "nothing to undo"
    BELOW_ZERO = "below zero"
    MATCH_DECIDED = "match decided"
    STRATEGY_NEEDED = "strategy needed"
    EMPTY_ANSWER = "empty answer"


class IllegalMoveError(Exception):
    def __init__(self, reason: Reason) -> None:
        super().__init__(reason)
        self.reason = reason


def legal_actions(match: Match) -> frozenset[Action]:
    return frozenset(
        action for action in _CANDIDATES[match.turn.phase] if refusal(match, action) is None
    )


def refusal(match: Match, action: Action) -> Reason | None:
    if match.moves_made >= MAX_MOVES and action not in FINISHING:
        return Reason.TOO_MANY_MOVES
    if action is Action.UNDO:
        return None if _can_undo(match) else Reason.NOTHING_TO_UNDO
    if match.over:
        return Reason.MATCH_OVER
    if match.turn.phase not in _PHASES[action]:
        return Reason.SCENARIO_UNFINISHED if match.in_scenario else Reason.OUT_OF_ORDER
    return _refusal_within_phase(match, action)


def would_go_below_zero(match: Match, team: Team, points: int) -> bool:
    return match.scores.of(team) + points < 0


def _refusal_within_phase(match: Match, action: Action) -> Reason | None:
    turn = match.turn
    decided = turn.phase is Phase.REVEALED and match.is_last_turn
    match action:
        case Action.DEFEAT_CREATURE if match.setup.cardless:
            return Reason.NO_CARDS
        case Action.DEFEAT_CREATURE if turn.creature_defeated:
            return Reason.CREATURE_DEFEATED
        case Action.DRAW if turn.phase is Phase.REVEALED and not match.setup.cardless:
            return Reason.OUT_OF_ORDER  # only without cards does a draw hand over too
        case Action.DRAW if match.skipped.issuperset(match.setup.deck):
            return Reason.DECK_EMPTY
        case Action.SKIP if match.draw and match.draw.answer:
            return Reason.ALREADY_ANSWERED
        case Action.SWITCH_TEAM if would_go_below_zero(match, turn.team, -turn.points):
            return Reason.BELOW_ZERO
        case Action.DRAW | Action.NEXT_TURN | Action.CORRECT | Action.END if decided:
            return Reason.MATCH_DECIDED
        case Action.SHOW_RESULT if not decided:
            return Reason.OUT_OF_ORDER
    return None


def _can_undo(match: Match) -> bool:
    """There is a position to go back to, and it shows no text that the table has skipped."""
    previous = match.position.previous
    if previous is None:
        return False
    draw = previous.turn.draw
    return draw is None or match.draws[draw].revision not in match.skipped
