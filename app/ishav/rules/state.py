"""A game at one moment. States never change, and share all that a move left alone."""

from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from typing import NamedTuple

from app.ishav.rules.cards import Animal, FunctionCard, Trait
from app.ishav.rules.deal import Setup
from app.ishav.rules.events import Event
from app.ishav.rules.moves import Move


class Phase(StrEnum):
    TIE = auto()  # dice break a tie over who starts
    LAY = auto()
    ATTACK = auto()
    DEFEND = auto()  # a hit awaits the defender's die
    KNOCKED_OUT = auto()  # the meeting is over, and its animals are still in view
    OVER = auto()


@dataclass(frozen=True, slots=True)
class Fighter:
    """An animal on the table. `boosts` and `skips` come from function cards."""

    animal: Animal
    power: int
    boosts: tuple[Trait, ...] = ()
    skips: int = 0


@dataclass(frozen=True, slots=True)
class Seat:
    animals: tuple[Animal, ...]
    function_cards: tuple[FunctionCard, ...]
    fighter: Fighter | None = None

    @property
    def animals_left(self) -> int:
        return len(self.animals) + bool(self.fighter and self.fighter.power)

    @property
    def power_left(self) -> int:
        on_table = self.fighter.power if self.fighter else 0
        return on_table + sum(animal.power for animal in self.animals)


@dataclass(frozen=True, slots=True)
class Undo:
    move: Move
    before: "State" = field(repr=False, compare=False)


class State(NamedTuple):
    """A tuple, since every die copies it several times and a dataclass is slow to copy."""

    setup: Setup
    seats: tuple[Seat, ...]
    pile: tuple[Animal, ...]
    phase: Phase
    attacker: int = 0
    defender: int = 1
    tied: tuple[int, ...] = ()
    tie_faces: tuple[int, ...] = ()
    rolled: int = 0  # dice of this attack so far; a flock has several
    hit: int = 0  # the face that awaits a defence
    claims: tuple[int, ...] = ()  # seats that are owed the next animal to be knocked out
    winner: int | None = None
    events: tuple[Event, ...] = ()
    moves: int = 0
    undo: Undo | None = None

    @property
    def over(self) -> bool:
        return self.phase is Phase.OVER

    @property
    def turn(self) -> int:
        """The seat that the game is waiting for."""
        if self.phase is Phase.TIE:
            return self.tied[len(self.tie_faces)]
        answering = self.phase is Phase.LAY and self.seats[self.attacker].fighter is not None
        return self.defender if answering or self.phase is Phase.DEFEND else self.attacker

    @property
    def mid_roll(self) -> bool:
        """Whether the dice of an attack, or of a tie, have begun to fall and are not done."""
        return bool(self.rolled or self.tie_faces)

    @property
    def still_in(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat.animals_left]

    def opponent(self, seat: int) -> int | None:
        return {self.attacker: self.defender, self.defender: self.attacker}.get(seat)

    def facing(self, seat: int) -> Animal | None:
        """The animal across the table, if this seat is in the meeting and it has been laid."""
        opponent = self.opponent(seat)
        fighter = None if opponent is None else self.seats[opponent].fighter
        return fighter.animal if fighter else None

    def fighter(self, seat: int) -> Fighter:
        fighter = self.seats[seat].fighter
        if fighter is None:
            raise LookupError(f"seat {seat} has no animal on the table")
        return fighter

    def with_seat(self, number: int, seat: Seat) -> "State":
        return self._replace(seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))

    def with_fighter(self, seat: int, fighter: Fighter | None) -> "State":
        return self.with_seat(seat, replace(self.seats[seat], fighter=fighter))

    def with_in_hand(self, seat: int, animal: Animal) -> "State":
        holder = self.seats[seat]
        return self.with_seat(seat, replace(holder, animals=(*holder.animals, animal)))

    def telling(self, event: Event) -> "State":
        return self._replace(events=(*self.events, event))
