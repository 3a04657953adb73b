"""What a recorded move does to a match."""

from dataclasses import replace
from functools import lru_cache, reduce
from typing import Any

from app.rules.board import state as board_state
from app.rules.moves import CREATURE_POINTS, Action, Move
from app.rules.state import Draw, Match, Phase, Position, Setup, Turn


@lru_cache(5000, typed=True)
def _interned(value: Any) -> Any:
    """One object for equal values. A match keeps every position for undo, and most parts recur."""
    return value


def start(setup: Setup) -> Match:
    board = board_state.start(setup.board, setup.easier) if setup.board else None
    return Match(setup, Position(Turn(setup.starter), board=board))


def apply(match: Match, move: Move) -> Match:
    draws, skipped = _draws_after(match, move), match.skipped
    if move.action is Action.UNDO:
        position = match.position.previous or match.position
    elif move.action is Action.SKIP:
        # A skip replaces the scenario without adding a position, so undo cannot bring the text
        # back.
        assert match.draw
        skipped |= {match.draw.revision}
        position = _before_the_draw(match.position) if move.revision is None else match.position
    else:
        position = _advance(match.position, move)
    return Match(match.setup, position, draws, skipped, match.moves_made + 1)


def _advance(position: Position, move: Move) -> Position:
    board = position.board
    if board and move.board:
        board = board_state.apply(board, move.board, ends_turn=move.action is Action.NEXT_TURN)
    played = _played(position, move)
    return Position(
        turn=_interned(played.turn),
        scores=_interned(played.scores),
        turns_played=_interned(played.turns_played),
        scenarios_played=_interned(played.scenarios_played),
        last_round=position.last_round or move.last_round,
        over=move.ends_match,
        board=board,
        move=move if move.board else _interned(move),
        previous=position,
    )


def _played(position: Position, move: Move) -> Position:
    if move.action is Action.NEXT_TURN:
        return _handed_over(position, move)
    if move.action is Action.SWITCH_TEAM:
        return _switched(position, move)
    if move.hands_over:
        position = _handed_over(position, move)
    turn = position.turn
    points = turn.points + move.points
    match move.action:
        case Action.PLAY_EFFECT:
            turn = replace(turn, effect_played=True)
        case Action.DEFEAT_CREATURE:
            turn = replace(turn, creature_defeated=True, points=points)
        case Action.DRAW:
            target = move.board.play.target if move.board and move.board.play else None
            turn = replace(turn, phase=Phase.JUDGING, draw=move.draw, target=target)
        case Action.SOLVE | Action.FAIL:
            solved = move.action is Action.SOLVE
            turn = replace(
                turn, phase=Phase.NAMING, solved=solved, tried=move.strategy, points=points
            )
        case Action.ANSWER:
            turn = replace(turn, phase=Phase.REVEALED, points=points)
    return replace(position, turn=turn, scores=position.scores.plus(move.team, move.points))


def _handed_over(position: Position, move: Move) -> Position:
    team = position.turn.team
    return replace(
        position,
        turn=Turn(team if move.same_team else team.other),
        turns_played=position.turns_played.plus(team, 1),
        scenarios_played=position.scenarios_played.plus(team, int(position.turn.draw is not None)),
    )


def _switched(position: Position, move: Move) -> Position:
    turn, turns_played = position.turn, position.turns_played
    if move.leaves_creature:  # the creature was the earlier team's whole turn
        turns_played = turns_played.plus(turn.team, 1)
        turn = replace(turn, creature_defeated=False, points=turn.points - CREATURE_POINTS)
    return replace(
        position,
        turn=replace(turn, team=move.team),
        scores=position.scores.plus(turn.team, -turn.points).plus(move.team, turn.points),
        turns_played=turns_played,
    )


def _before_the_draw(position: Position) -> Position:
    """Cancel the draw, but keep the turn with the team that has it now."""
    team = position.turn.team
    switches: list[Move] = []
    for move in position.standing_moves():
        assert position.previous
        position = position.previous
        if move.action is Action.DRAW:
            break
        if move.action is Action.SWITCH_TEAM:
            switches.insert(0, move)
    if move.hands_over:
        position = _advance(position, move.handover)
    if any(switch.leaves_creature for switch in switches):
        return reduce(_advance, switches, position)
    if position.turn.team is team:
        return position
    return _advance(position, Move(Action.SWITCH_TEAM, team))


def _draws_after(match: Match, move: Move) -> tuple[Draw, ...]:
    draws, index, draw = match.draws, match.turn.draw, match.draw
    if move.action is Action.DRAW:
        assert move.draw is not None
        assert move.revision is not None
        index = move.draw
        draw = draws[index] if index < len(draws) else Draw(move.revision)
        draw = replace(draw, strategy=move.strategy, challenged=move.challenged)
    elif draw and move.action is Action.SKIP and move.revision is not None:
        draw = replace(draw, revision=move.revision)
    elif draw and move.action is Action.ANSWER and not draw.answer:
        draw = replace(draw, answer=move, solved=match.turn.solved, tried=match.turn.tried)
    else:
        return draws
    assert index is not None
    return (*draws[:index], draw, *draws[index + 1 :])
