"""The game's vocabulary, and the record of one move."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum

from app.rules.board.moves import BoardMove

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
    PLAY_EFFECT = "effect"  # on screen only: on a table there is nothing to record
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
    strategy: Strategy | None = None  # demanded by a draw, or tried before a verdict
    types: tuple[str, ...] = ()  # the types of violence that were ticked
    ends_match: bool = False
    leaves_creature: bool = False  # a switch that leaves the creature's point where it is
    hands_over: bool = False  # a draw that first ends the turn before it
    same_team: bool = False  # on handing over: the team is owed a scenario, and plays again
    last_round: bool = False  # a draw after which the match ends, once both have played as many
    challenged: Strategy | None = None  # the symbol on the challenged side, on screen
    board: BoardMove | None = None

    @property
    def handover(self) -> "Move":
        """The first half of a draw that hands over."""
        team = self.team if self.same_team else self.team.other
        return Move(Action.NEXT_TURN, team, same_team=self.same_team)
