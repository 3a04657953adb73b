"""A match whose lesson runs out of time. That is not a move, so the lesson can be reopened."""

from dataclasses import replace
from enum import StrEnum

from app.rules.legality import refusal
from app.rules.moves import Action
from app.rules.state import Match, Phase

_STARTS_SOMETHING = {Action.DRAW, Action.CORRECT}


class TimeLimit(StrEnum):
    NONE = "open"
    FINISH_SCENARIO = "ending"
    STOP = "closed"

    def applied_to(self, match: Match) -> Match:
        """The match, marked as over if the time limit has ended it."""
        between_scenarios = match.turn.phase is Phase.CHOOSING
        if self is TimeLimit.STOP or (self is TimeLimit.FINISH_SCENARIO and between_scenarios):
            return replace(match, position=replace(match.position, over=True))
        return match

    def allows(self, match: Match, action: Action) -> bool:
        if self is TimeLimit.NONE:
            return True
        if self.applied_to(match).over:
            return False
        if action in _STARTS_SOMETHING:
            return action is Action.DRAW and match.owed_team is not None
        # Handing over shows the result too, and leaves a match that can go on if time is added.
        return action is not Action.END or refusal(match, Action.NEXT_TURN) is not None
