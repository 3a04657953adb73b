"""Beastander's rulebook. Pure: no I/O, clock, unseeded randomness or interface text.

`decide` turns what a team tapped into a move with its outcome, or refuses it.
`apply` plays a recorded move, and never judges it again.
"""

from app.rules.deciding import AnswerKey, Choice, decide
from app.rules.legality import (
    MAX_MOVES,
    IllegalMoveError,
    Reason,
    legal_actions,
    legal_plays,
    refusal,
)
from app.rules.moves import WINNING_SCORE, Action, Move, Strategy, Team
from app.rules.replay import apply, start
from app.rules.review import history, points_by_source, scenarios_met, strategies_tried
from app.rules.state import Draw, Match, Phase, Setup, Turn, WayToPlay
from app.rules.time_limit import TimeLimit

__all__ = [
    "MAX_MOVES",
    "WINNING_SCORE",
    "Action",
    "AnswerKey",
    "Choice",
    "Draw",
    "IllegalMoveError",
    "Match",
    "Move",
    "Phase",
    "Reason",
    "Setup",
    "Strategy",
    "Team",
    "TimeLimit",
    "Turn",
    "WayToPlay",
    "apply",
    "decide",
    "history",
    "legal_actions",
    "legal_plays",
    "points_by_source",
    "refusal",
    "scenarios_met",
    "start",
    "strategies_tried",
]
