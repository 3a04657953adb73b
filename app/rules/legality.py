"""Which moves are legal now, and why the others are not."""

from collections.abc import Iterator
from enum import StrEnum

from app.rules.board.cards import Card, Creature, ScenarioCard
from app.rules.board.moves import Play
from app.rules.board.plays import effect_plays, winning_plays
from app.rules.board.state import Board
from app.rules.moves import Action, Team
from app.rules.state import Match, Phase

# A long match takes about 100. Past the limit, only the moves that finish it are left.
MAX_MOVES = 1000
FINISHING = {Action.SOLVE, Action.FAIL, Action.ANSWER, Action.SHOW_RESULT, Action.END}

CHALLENGED: dict[Action, type[Card]] = {Action.DEFEAT_CREATURE: Creature, Action.DRAW: ScenarioCard}
PLAYS_A_CARD = (Action.PLAY_EFFECT, *CHALLENGED)  # on screen, in the order of a turn

_BETWEEN_SCENARIOS = (Phase.CHOOSING, Phase.REVEALED)
_PHASES = {
    Action.PLAY_EFFECT: (Phase.CHOOSING,),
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
    EFFECT_TOO_LATE = "an effect card is played first, and once"
    CANNOT_GO_THERE = "the card cannot go there"
    TURNS_ARE_KEPT = "the board keeps the turns"
    SWAP_OR_KEEP = "a full pool: swap a card, or keep them all"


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
    return _refusal_within_phase(match, action) or _refusal_by_board(match, action)


def legal_plays(match: Match, action: Action) -> list[Play]:
    """On screen: every way to play a card for that step of the turn."""
    if match.board is None or refusal(match, action):
        return []
    return list(_plays(match.board, match.turn.team, action))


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


def _refusal_by_board(match: Match, action: Action) -> Reason | None:
    board, turn = match.board, match.turn
    if board is None:
        return Reason.OUT_OF_ORDER if action is Action.PLAY_EFFECT else None
    if action is Action.SWITCH_TEAM:
        return Reason.TURNS_ARE_KEPT
    if action is Action.PLAY_EFFECT and (turn.effect_played or turn.creature_defeated):
        return Reason.EFFECT_TOO_LATE
    if action in PLAYS_A_CARD and not any(_plays(board, turn.team, action)):
        return Reason.CANNOT_GO_THERE
    return None


def _plays(board: Board, team: Team, action: Action) -> Iterator[Play]:
    if action is Action.PLAY_EFFECT:
        return effect_plays(board, team)
    return winning_plays(board, team, CHALLENGED[action])


def _can_undo(match: Match) -> bool:
    """There is a position to go back to, and it shows no text that the table has skipped."""
    previous = match.position.previous
    if previous is None:
        return False
    draw = previous.turn.draw
    return draw is None or match.draws[draw].revision not in match.skipped
