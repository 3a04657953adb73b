"""A match at one moment: the position, which undo rewinds, and the draws, which it never does."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from app.rules.board.state import Board, BoardSetup
from app.rules.moves import WINNING_SCORE, Move, Strategy, Team


class WayToPlay(StrEnum):
    BOX = "box"  # the board and the cards lie on the table
    SCREEN = "screen"
    CARDLESS = "cardless"


@dataclass(frozen=True, slots=True)
class Setup:
    deck: tuple[int, ...]  # scenario revisions, in the order of dealing
    starter: Team = Team.ONE
    easier: bool = False
    harder: bool = False
    cardless: bool = False
    board: BoardSetup | None = None  # for a match on screen

    @property
    def way(self) -> WayToPlay:
        if self.board:
            return WayToPlay.SCREEN
        return WayToPlay.CARDLESS if self.cardless else WayToPlay.BOX


class PerTeam(NamedTuple):
    """A count for each team."""

    one: int = 0
    two: int = 0

    def of(self, team: Team) -> int:
        return self[team - 1]

    def plus(self, team: Team, amount: int) -> "PerTeam":
        if team is Team.ONE:
            return PerTeam(self.one + amount, self.two)
        return PerTeam(self.one, self.two + amount)


class Phase(StrEnum):
    CHOOSING = "choosing"  # no scenario is drawn yet
    JUDGING = "judging"  # did stepping in work?
    NAMING = "naming"  # which types of violence?
    REVEALED = "revealed"


@dataclass(frozen=True, slots=True)
class Turn:
    team: Team
    phase: Phase = Phase.CHOOSING
    effect_played: bool = False
    creature_defeated: bool = False
    target: int | None = None  # the square of the challenged scenario card
    draw: int | None = None
    solved: bool = False
    tried: Strategy | None = None  # a team need not say which
    points: int = 0  # corrections are not the turn's


@dataclass(frozen=True, slots=True)
class Position:
    turn: Turn
    scores: PerTeam = field(default_factory=PerTeam)
    turns_played: PerTeam = field(default_factory=PerTeam)
    scenarios_played: PerTeam = field(default_factory=PerTeam)  # in finished turns
    last_round: bool = False  # the table wants to stop, and first plays what a team is owed
    over: bool = False
    board: Board | None = None
    move: Move | None = None  # the one that led here
    previous: "Position | None" = field(default=None, compare=False, repr=False)

    def standing_moves(self) -> Iterator[Move]:
        """The moves that have not been taken back, latest first."""
        position: Position | None = self
        while position and position.move:
            yield position.move
            position = position.previous


@dataclass(frozen=True, slots=True)
class Draw:
    """A scenario that was dealt. Its first answer is final, so that undo cannot win a point."""

    revision: int
    strategy: Strategy | None = None  # what the harder variant demands
    answer: Move | None = None
    solved: bool = False  # as judged when it was first answered
    challenged: Strategy | None = None
    tried: Strategy | None = None  # as chosen when it was first answered


@dataclass(frozen=True, slots=True)
class Match:
    setup: Setup
    position: Position
    draws: tuple[Draw, ...] = ()
    skipped: frozenset[int] = frozenset()
    moves_made: int = 0  # undone ones too

    @property
    def turn(self) -> Turn:
        return self.position.turn

    @property
    def scores(self) -> PerTeam:
        return self.position.scores

    @property
    def board(self) -> Board | None:
        return self.position.board

    @property
    def over(self) -> bool:
        return self.position.over

    @property
    def draw(self) -> Draw | None:
        """The scenario of the turn in progress."""
        return None if self.turn.draw is None else self.draws[self.turn.draw]

    @property
    def in_scenario(self) -> bool:
        return self.turn.phase in (Phase.JUDGING, Phase.NAMING)

    @property
    def is_first_turn(self) -> bool:
        return not any(self.position.turns_played)

    @property
    def is_ending(self) -> bool:
        """Whether a team has 12, or the table has asked to end after the last round."""
        return max(self.scores) >= WINNING_SCORE or self.position.last_round

    @property
    def is_last_turn(self) -> bool:
        """The match is ending, and no team is owed a scenario once this turn's is played."""
        return self.is_ending and (not self.setup.cardless or self._scenarios_behind == 1)

    @property
    def next_team(self) -> Team:
        """Without cards, a team that is still owed a scenario at the end plays again."""
        owed = self.setup.cardless and self.is_ending
        return self.turn.team if owed and self._scenarios_behind > 1 else self.turn.team.other

    @property
    def scenarios_played(self) -> PerTeam:
        """How many scenarios each team has played, including the one in progress."""
        return self.position.scenarios_played.plus(self.turn.team, int(self.draw is not None))

    @property
    def owed_team(self) -> Team | None:
        """Without cards: the team that draws next, if it has played fewer scenarios."""
        team = self.next_team if self.draw else self.turn.team
        behind = self.scenarios_played.of(team) < self.scenarios_played.of(team.other)
        return team if self.setup.cardless and behind else None

    @property
    def is_ended_by_handing_over(self) -> bool:
        """Whether handing over ends the match.

        A team that passes gives up the scenarios it is owed.
        """
        passes = self.turn.draw is None
        return self.is_last_turn or (passes and self.next_team is self.turn.team)

    @property
    def _scenarios_behind(self) -> int:
        played, team = self.position.scenarios_played, self.turn.team
        return played.of(team.other) - played.of(team)

    @property
    def leader(self) -> Team | None:
        if self.scores.one == self.scores.two:
            return None
        return Team.ONE if self.scores.one > self.scores.two else Team.TWO
