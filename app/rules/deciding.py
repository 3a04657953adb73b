"""From what a team tapped to a move with its outcome."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from app.rules import deck
from app.rules.board import outcomes
from app.rules.board.moves import BoardMove, Play
from app.rules.board.plays import challenges, effect_plays
from app.rules.board.state import Board
from app.rules.legality import (
    CHALLENGED,
    PLAYS_A_CARD,
    IllegalMoveError,
    Reason,
    refusal,
    would_go_below_zero,
)
from app.rules.moves import (
    ANSWER_POINTS,
    CREATURE_POINTS,
    SOLVED_POINTS,
    WINNING_SCORE,
    Action,
    Move,
    Strategy,
    Team,
)
from app.rules.replay import apply
from app.rules.state import Match, Phase


@dataclass(frozen=True, slots=True)
class AnswerKey:
    required: tuple[str, ...]
    accepted: tuple[str, ...] = ()

    def missed(self, answer: Iterable[str]) -> set[str]:
        return set(self.required).difference(answer)

    def mistaken(self, answer: Iterable[str]) -> set[str]:
        return set(answer).difference(self.required, self.accepted)

    def is_right(self, answer: tuple[str, ...]) -> bool:
        return not self.missed(answer) and not self.mistaken(answer)


@dataclass(frozen=True, slots=True)
class Choice:
    action: Action
    strategy: Strategy | None = None  # for a verdict, or a draw in the harder variant
    types: tuple[str, ...] = ()  # for an answer
    team: Team = Team.ONE  # for a correction
    upwards: bool = True  # for a correction
    leaves_creature: bool = False  # for a switch: the earlier team defeated the creature
    last_round: bool = False  # for a draw: the owed scenario, and then the match ends
    play: Play | None = None  # on screen: the card to play, or to swap at the end of the turn
    keeps_pool: bool = False  # on screen: a full pool, and no card is swapped


def decide(match: Match, choice: Choice, key: AnswerKey | None = None) -> Move:
    """Raises IllegalMoveError. An answer needs the `key` of the scenario in play."""
    if reason := refusal(match, choice.action):
        raise IllegalMoveError(reason)
    if match.board:
        move = _outcome_on_board(match, match.board, choice, key)
    else:
        move = _outcome(match, choice, key)
    if choice.last_round and choice.action is Action.DRAW and match.owed_team:
        move = replace(move, last_round=True)
    return replace(move, ends_match=True) if _ends_match(match, move) else move


def _outcome(match: Match, choice: Choice, key: AnswerKey | None) -> Move:
    team = match.turn.team
    match choice.action:
        case Action.DEFEAT_CREATURE:
            return Move(choice.action, team, CREATURE_POINTS)
        case Action.DRAW if match.turn.phase is Phase.REVEALED:
            handover = _outcome(match, Choice(Action.NEXT_TURN), key)
            draw = _draw(apply(match, handover), choice.strategy)
            return replace(draw, hands_over=True, same_team=handover.same_team)
        case Action.DRAW:
            return _draw(match, choice.strategy)
        case Action.NEXT_TURN:
            return Move(Action.NEXT_TURN, team, same_team=match.next_team is team)
        case Action.SKIP:
            assert match.draw
            return Move(Action.SKIP, team, revision=deck.replacement(match, match.draw.revision))
        case Action.SOLVE | Action.FAIL:
            points = SOLVED_POINTS if choice.action is Action.SOLVE else 0
            return Move(choice.action, team, points, strategy=choice.strategy)
        case Action.ANSWER:
            assert key
            return _answer(match, choice.types, key)
        case Action.CORRECT:
            return _correction(match, choice.team, 1 if choice.upwards else -1)
        case Action.SWITCH_TEAM:
            leaves_creature = choice.leaves_creature and match.turn.creature_defeated
            return Move(Action.SWITCH_TEAM, team.other, leaves_creature=leaves_creature)
    return Move(choice.action, team)


def _outcome_on_board(match: Match, board: Board, choice: Choice, key: AnswerKey | None) -> Move:
    if choice.action in PLAYS_A_CARD:
        return _card_played(match, board, choice)
    move = _outcome(match, choice, key)
    if choice.action is Action.SOLVE:
        return replace(move, board=outcomes.take_scenario_card(board, match.turn.target))
    if choice.action is Action.NEXT_TURN:
        return replace(move, board=_end_of_turn(match, board, choice))
    return move


def _card_played(match: Match, board: Board, choice: Choice) -> Move:
    team, play = match.turn.team, choice.play
    if choice.action is Action.PLAY_EFFECT:
        if play is None or play not in effect_plays(board, team):
            raise IllegalMoveError(Reason.CANNOT_GO_THERE)
        return Move(choice.action, team, board=outcomes.play_effect_card(board, team, play))
    possible = challenges(board, team, CHALLENGED[choice.action])
    challenge = next((each for each in possible if each.play == play), None)
    if challenge is None or not challenge.sum.wins:
        raise IllegalMoveError(Reason.CANNOT_GO_THERE)
    move = _outcome(match, replace(choice, strategy=challenge.symbol), None)
    laid = outcomes.lay_creature(board, team, challenge.play, challenge.sum)
    return replace(move, challenged=challenge.symbol, board=laid)


def _end_of_turn(match: Match, board: Board, choice: Choice) -> BoardMove:
    turn, pool = match.turn, board.pool(match.turn.team)
    may_swap = len(pool) >= outcomes.FULL_POOL
    swap = choice.play.card if choice.play else None
    if swap is not None and not (may_swap and swap in pool):
        raise IllegalMoveError(Reason.CANNOT_GO_THERE)
    if may_swap and swap is None and not choice.keeps_pool:
        raise IllegalMoveError(Reason.SWAP_OR_KEEP)
    return outcomes.end_turn(board, turn.team, swap=swap)


def _draw(match: Match, strategy: Strategy | None) -> Move:
    dealt = deck.next_draw(match)
    assert dealt
    index, revision = dealt
    if not match.setup.harder:
        strategy = None
    elif match.setup.cardless and index < len(match.draws):
        strategy = match.draws[index].strategy  # the app's pick is not rolled again
    elif strategy is None:
        raise IllegalMoveError(Reason.STRATEGY_NEEDED)
    return Move(Action.DRAW, match.turn.team, draw=index, revision=revision, strategy=strategy)


def _answer(match: Match, types: tuple[str, ...], key: AnswerKey) -> Move:
    if match.draw and match.draw.answer:
        return replace(match.draw.answer, team=match.turn.team)
    if not types:
        raise IllegalMoveError(Reason.EMPTY_ANSWER)
    points = ANSWER_POINTS if key.is_right(types) else 0
    return Move(Action.ANSWER, match.turn.team, points, types=types)


def _correction(match: Match, team: Team, points: int) -> Move:
    if would_go_below_zero(match, team, points):
        raise IllegalMoveError(Reason.BELOW_ZERO)
    return Move(Action.CORRECT, team, points)


def _ends_match(match: Match, move: Move) -> bool:
    match move.action:
        case Action.END | Action.SHOW_RESULT:
            return True
        case Action.NEXT_TURN:
            return match.is_ended_by_handing_over
        case Action.CORRECT:
            return move.points > 0 and _is_won(apply(match, move))
        case Action.DEFEAT_CREATURE | Action.SWITCH_TEAM:
            # With a scenario on the table, its question and explanation come first.
            after = apply(match, move)
            return (
                after.turn.phase is Phase.CHOOSING and not match.setup.cardless and _is_won(after)
            )
    return False


def _is_won(match: Match) -> bool:
    if not match.setup.cardless:
        return max(match.scores) >= WINNING_SCORE
    played = match.position.scenarios_played
    even = match.turn.phase is Phase.CHOOSING and played.one == played.two
    return even and max(match.scores) >= WINNING_SCORE
