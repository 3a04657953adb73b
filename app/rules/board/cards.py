"""The cards. A match stores a copy of its deck: a new field needs a default."""

from dataclasses import dataclass, field
from enum import IntEnum, StrEnum

from app.rules.challenge import Bonus
from app.rules.moves import Strategy

Texts = dict[str, str]  # per language


class Side(IntEnum):
    """Clockwise, which is the order of a card's numbers and symbols."""

    TOP = 0
    RIGHT = 1
    BOTTOM = 2
    LEFT = 3

    @property
    def opposite(self) -> "Side":
        return Side((self + 2) % 4)


class EffectKind(StrEnum):
    DRAW = "draw"  # `amount` cards
    RAISE = "raise"  # the team's numbers by `amount`, for the rest of the turn
    TURN = "turn"  # a card, a quarter turn clockwise; a creature turns all its neighbours
    MOVE = "move"  # a creature, to an empty square
    SWAP = "swap"  # two scenario cards' squares
    RETURN = "return"  # a creature, from the board to the team's own pool


@dataclass(frozen=True, slots=True)
class Effect:
    kind: EffectKind
    amount: int = 0


@dataclass(frozen=True, slots=True)
class Creature:
    name: Texts
    picture: str
    numbers: tuple[int, ...]
    symbol: Strategy  # a challenger's bonus counts against it if the symbols match
    bonus: Bonus | None = None
    effect: Effect | None = None
    copies: int = 1
    motto: Texts = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class EffectCard:
    name: Texts
    effect: Effect
    copies: int = 1


@dataclass(frozen=True, slots=True)
class ScenarioCard:
    name: Texts
    picture: str
    numbers: tuple[int, ...]
    symbols: tuple[Strategy, ...]
    copies: int = 1


Card = Creature | EffectCard | ScenarioCard


@dataclass(frozen=True, slots=True)
class Deck:
    creatures: tuple[Creature, ...]
    effect_cards: tuple[EffectCard, ...]
    scenario_cards: tuple[ScenarioCard, ...]

    def cards(self) -> tuple[Card, ...]:
        """Every copy. A match knows a card by its index here."""
        kinds: tuple[Card, ...] = (*self.creatures, *self.effect_cards, *self.scenario_cards)
        return tuple(card for card in kinds for _ in range(card.copies))


def is_beaten_unaided(card: ScenarioCard, creatures: tuple[Creature, ...]) -> bool:
    return any(
        creature.numbers[side.opposite] > card.numbers[side]
        for creature in creatures
        for side in Side
    )
