"""What a player can do, and the reasons for which it may be refused."""

from dataclasses import dataclass
from enum import StrEnum, auto

MAX_MOVES = 2000


class Action(StrEnum):
    LAY = auto()
    PLAY = auto()
    ROLL = auto()
    NEXT_MEETING = auto()
    END = auto()
    UNDO = auto()


@dataclass(frozen=True, slots=True)
class Move:
    """`card` is a place in the hand of `seat`; `faces` are the dice in the order they fell."""

    action: Action
    seat: int = 0
    card: int = 0
    faces: tuple[int, ...] = ()


class Reason(StrEnum):
    NUMBER_OF_PLAYERS = auto()
    GAME_OVER = auto()
    TOO_MANY_MOVES = auto()
    NOT_NOW = auto()
    NOT_YOUR_TURN = auto()
    NO_SUCH_CARD = auto()
    NO_SUCH_FACE = auto()
    APP_ROLLS = auto()
    NOT_IN_MEETING = auto()
    UNHURT = auto()
    NOTHING_TO_UNDO = auto()


class RefusedError(Exception):
    def __init__(self, reason: Reason) -> None:
        super().__init__(reason)
        self.reason = reason
