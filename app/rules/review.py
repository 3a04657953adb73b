"""Looking back over a match: its history, its points and its scenarios."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from app.rules.moves import Action, Move, Strategy, Team
from app.rules.state import Match


def history(match: Match) -> list[Move]:
    """The moves that stand, in order. Those of a turn given away count as the other team's."""
    moves: list[Move] = []
    given_to: Team | None = None
    creature_by: Team | None = None
    for move in _latest_first(match):
        if move.action is Action.NEXT_TURN:
            given_to = creature_by = None
        elif move.action is Action.SWITCH_TEAM:
            given_to = given_to or move.team
            creature_by = move.team.other if move.leaves_creature else creature_by
        elif creature_by and move.action is Action.DEFEAT_CREATURE:
            move = replace(move, team=creature_by)
        elif given_to and move.action is not Action.CORRECT:
            move = replace(move, team=given_to)
        if move.draw is not None:
            revision = match.draws[move.draw].revision
            move = replace(move, revision=None if revision in match.skipped else revision)
        moves.append(move)
    return moves[::-1]


def _latest_first(match: Match) -> Iterator[Move]:
    for move in match.position.standing_moves():
        yield move
        if move.hands_over:
            yield move.handover


def points_by_source(match: Match, team: Team) -> Counter[Action]:
    points: Counter[Action] = Counter()
    for move in history(match):
        if move.team is team:
            points[move.action] += move.points
    return points


def scenarios_met(match: Match) -> list[int]:
    return list(dict.fromkeys(m.revision for m in history(match) if m.revision is not None))


def strategies_tried(match: Match, team: Team | None = None) -> Counter[Strategy]:
    """By one team or by both together, whatever the verdict."""
    return Counter(
        move.strategy
        for move in match.position.standing_moves()
        if move.strategy and move.action is not Action.DRAW and team in (None, move.team)
    )
