"""What a move led to, for the page to put into words. An event names no hidden card."""

from dataclasses import dataclass

from app.ishav.rules.cards import Animal, FunctionCard, Trait


@dataclass(frozen=True, slots=True)
class TieRoll:
    seat: int
    face: int


@dataclass(frozen=True, slots=True)
class Spared:
    seat: int
    starter: int
    by_die: bool


@dataclass(frozen=True, slots=True)
class Laid:
    seat: int
    animal: Animal


@dataclass(frozen=True, slots=True)
class Played:
    seat: int
    card: FunctionCard


@dataclass(frozen=True, slots=True)
class AttackRoll:
    seat: int
    animal: Animal
    face: int
    hit: bool
    because: tuple[Trait, ...]


@dataclass(frozen=True, slots=True)
class DefenceRoll:
    seat: int
    animal: Animal
    face: int
    blocked: bool
    because: tuple[Trait, ...]


@dataclass(frozen=True, slots=True)
class Damaged:
    seat: int
    animal: Animal
    before: int
    after: int
    because: tuple[Trait, ...]


@dataclass(frozen=True, slots=True)
class Healed:
    seat: int
    animal: Animal
    before: int
    after: int
    because: tuple[Trait, ...]


@dataclass(frozen=True, slots=True)
class Skipped:
    seat: int
    animal: Animal


@dataclass(frozen=True, slots=True)
class Drew:
    seat: int


@dataclass(frozen=True, slots=True)
class Eliminated:
    seat: int


@dataclass(frozen=True, slots=True)
class PileEmpty:
    seat: int


@dataclass(frozen=True, slots=True)
class Claimed:
    seat: int
    animal: Animal


Event = (
    TieRoll
    | Spared
    | Laid
    | Played
    | AttackRoll
    | DefenceRoll
    | Damaged
    | Healed
    | Skipped
    | Drew
    | Eliminated
    | PileEmpty
    | Claimed
)
