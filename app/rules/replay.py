"""What a recorded move does to a match."""

from dataclasses import replace

from app.rules.moves import Action, Move
from app.rules.state import Draw, Match, Phase, Position, Setup, Turn


def start(setup: Setup) -> Match:
    return Match(setup, Position(Turn(setup.starter)))


def apply(match: Match, move: Move) -> Match:
    draws, skipped = _draws_after(match, move), match.skipped
    if move.action is Action.UNDO:
        position = match.position.previous or match.position
    elif move.action is Action.SKIP:
        # A skip changes the card and leaves the position, so undo has no text to return to.
        assert match.draw
        skipped |= {match.draw.revision}
        position = _before_the_draw(match.position) if move.revision is None else match.position
    else:
        position = _advance(match.position, move)
    return Match(match.setup, position, draws, skipped, match.moves_made + 1)


def _advance(position: Position, move: Move) -> Position:
    turn, turns_played = position.turn, position.turns_played
    scores = position.scores.plus(move.team, move.points)
    points = turn.points + move.points
    match move.action:
        case Action.DEFEAT_CREATURE:
            turn = replace(turn, creature_defeated=True, points=points)
        case Action.DRAW:
            turn = replace(turn, phase=Phase.JUDGING, draw=move.draw)
        case Action.SOLVE | Action.FAIL:
            solved = move.action is Action.SOLVE
            turn = replace(turn, phase=Phase.NAMING, solved=solved, points=points)
        case Action.ANSWER:
            turn = replace(turn, phase=Phase.REVEALED, points=points)
        case Action.NEXT_TURN:
            turns_played = turns_played.plus(turn.team, 1)
            turn = Turn(turn.team.other)
        case Action.SWITCH_TEAM:
            scores = scores.plus(turn.team, -turn.points).plus(move.team, turn.points)
            turn = replace(turn, team=move.team)
    return Position(turn, scores, turns_played, move.ends_match, move, position)


def _before_the_draw(position: Position) -> Position:
    """Cancel the draw, but keep the turn with the team that has it now."""
    team = position.turn.team
    while position.turn.draw is not None and position.previous:
        position = position.previous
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
        draw = replace(draw, strategy=move.strategy)
    elif draw and move.action is Action.SKIP and move.revision is not None:
        draw = replace(draw, revision=move.revision)
    elif draw and move.action is Action.ANSWER and not draw.answer:
        draw = replace(draw, answer=move, solved=match.turn.solved)
    else:
        return draws
    assert index is not None
    return (*draws[:index], draw, *draws[index + 1 :])
