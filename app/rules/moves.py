"""The game's vocabulary, and the record of one move."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum

WINNING_SCORE = 12
CREATURE_POINTS = 1
SOLVED_POINTS = 2
ANSWER_POINTS = 1


class Team(IntEnum):
    ONE = 1
    TWO = 2

    @property
    def other(self) -> "Team":
        return Team.TWO if self is Team.ONE else Team.ONE


class Strategy(StrEnum):
    DIRECT = "direct"
    DISTRACT = "distract"
    COOPERATE = "cooperate"
    AFTERWARDS = "afterwards"


class Action(StrEnum):
    DEFEAT_CREATURE = "creature"
    DRAW = "draw"
    SKIP = "skip"
    SOLVE = "solve"
    FAIL = "fail"
    ANSWER = "answer"
    NEXT_TURN = "next"
    SHOW_RESULT = "result"
    SWITCH_TEAM = "switch"
    CORRECT = "correct"
    END = "end"
    UNDO = "undo"


@dataclass(frozen=True, slots=True)
class Move:
    """A move with its outcome. Stored as it stands: a new field needs a default."""

    action: Action
    team: Team
    points: int = 0
    draw: int | None = None  # index into Match.draws
    revision: int | None = None  # the scenario dealt; none on a skip that cancels the draw
    strategy: Strategy | None = None  # what the harder variant demands
    types: tuple[str, ...] = ()  # the types of violence that were ticked
    ends_match: bool = False
