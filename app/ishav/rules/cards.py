"""What can be printed on a card. The rules know these effects, and no individual card."""

from dataclasses import dataclass
from enum import StrEnum

FACES = (1, 2, 3, 4, 5, 6)

Text = dict[str, str]  # by language


class AnimalType(StrEnum):
    FLYING = "flying"
    LAND = "land"
    WATER = "water"


class Effect(StrEnum):
    # Abilities
    ALSO_HITS = "also_hits"
    ALSO_DEFENDS = "also_defends"
    UNSTOPPABLE = "unstoppable"
    EXTRA_DAMAGE = "extra_damage"
    DOUBLE_DAMAGE = "double_damage"
    ARMOUR = "armour"
    FLOCK = "flock"
    RECOVERS = "recovers"
    # Weaknesses
    MISSES = "misses"
    NO_DEFENCE = "no_defence"
    LESS_DAMAGE = "less_damage"
    VULNERABLE = "vulnerable"
    # Things that happen once, which only a function card can do
    HEAL = "heal"
    SKIP_ATTACK = "skip_attack"
    TAKE_BACK = "take_back"
    DRAW_ANIMAL = "draw_animal"


WEAKNESSES = frozenset({Effect.MISSES, Effect.NO_DEFENCE, Effect.LESS_DAMAGE, Effect.VULNERABLE})
ONE_OFFS = frozenset({Effect.HEAL, Effect.SKIP_ATTACK, Effect.TAKE_BACK, Effect.DRAW_ANIMAL})
ABILITIES = frozenset(Effect) - WEAKNESSES - ONE_OFFS


@dataclass(frozen=True, slots=True)
class Trait:
    """A named effect: an ability, a weakness, a type's advantage or a function card's doing."""

    name: Text
    effect: Effect
    amount: int = 0
    faces: tuple[int, ...] = ()
    against: AnimalType | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Animal:
    name: Text
    fact: Text
    picture: str
    type: AnimalType
    power: int
    hits: tuple[int, ...]
    defends: tuple[int, ...]
    traits: tuple[Trait, ...] = ()


@dataclass(frozen=True, slots=True)
class FunctionCard:
    trait: Trait
    picture: str
    out_of_turn: bool = False


@dataclass(frozen=True, slots=True)
class Advantage:
    """A trait that every animal of one type has."""

    type: AnimalType
    trait: Trait


@dataclass(frozen=True, slots=True)
class Deck:
    animals: tuple[Animal, ...]
    function_cards: tuple[FunctionCard, ...]
    advantages: tuple[Advantage, ...]
