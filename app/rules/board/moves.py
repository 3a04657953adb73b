"""What a move did on the board. Stored as it stands: a new field needs a default.

It lists where each card went, so a replay needs no rule and survives any change to one.
"""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple


class Zone(StrEnum):
    """Where a card is when it is not on a square."""

    POOL_1 = "pool1"
    POOL_2 = "pool2"
    PILE = "pile"
    DISCARDS = "discards"
    SCENARIO_PILE = "scenarios"
    SCENARIO_DISCARDS = "done"


class Step(NamedTuple):
    card: int
    to: int | Zone  # a square, or the end of a zone


class Play(NamedTuple):
    """What a team taps: a card in its pool, then the squares that the card needs."""

    card: int
    square: int | None = None  # where a creature is laid, or what an effect acts on
    target: int | None = None  # the challenged square, or an effect's second one


class Sum(NamedTuple):
    """The numbers that meet in a challenge."""

    own: int
    bonus: int
    against: int

    @property
    def wins(self) -> bool:
        return self.own + self.bonus > self.against


@dataclass(frozen=True, slots=True)
class BoardMove:
    steps: tuple[Step, ...] = ()
    play: Play | None = None
    won_by: Sum | None = None
    turned: tuple[int, ...] = ()  # cards, a quarter turn each
    raised: int = 0  # added to the team's numbers until the turn ends
    shuffles: int = 0
    dealt_anew: bool = False
