"""What one animal can do against another, once every trait is counted.

Whatever the cards say, some face hits, some face fails to defend, and a hit that gets through
costs at least 1. So no two animals can hold each other off for ever.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from app.ishav.rules.cards import FACES, Advantage, Animal, Effect, Trait
from app.ishav.rules.state import Fighter, State


@dataclass(frozen=True, slots=True)
class Side:
    """An animal, and those of its traits that count against the animal that it faces."""

    animal: Animal
    traits: tuple[Trait, ...]

    def having(self, *effects: Effect) -> tuple[Trait, ...]:
        return tuple(trait for trait in self.traits if trait.effect in effects)

    def on_face(self, face: int, effect: Effect) -> tuple[Trait, ...]:
        return tuple(trait for trait in self.having(effect) if face in trait.faces)

    def _faces(self, effect: Effect) -> set[int]:
        return {face for trait in self.having(effect) for face in trait.faces}

    @property
    def hits(self) -> set[int]:
        faces = {*self.animal.hits, *self._faces(Effect.ALSO_HITS)}
        return faces - self._faces(Effect.MISSES) or faces

    @property
    def defends(self) -> set[int]:
        if self.having(Effect.NO_DEFENCE):
            return set()
        added = self._faces(Effect.ALSO_DEFENDS).difference(self.animal.defends)
        room = len(FACES) - 1 - len(self.animal.defends)
        return {*self.animal.defends, *sorted(added, reverse=True)[:room]}

    @property
    def dice(self) -> int:
        return max((trait.amount for trait in self.having(Effect.FLOCK)), default=1)


def facing(fighter: Fighter, opponent: Animal | None, advantages: Iterable[Advantage]) -> Side:
    of_type = (each.trait for each in advantages if each.type is fighter.animal.type)
    traits = (*fighter.animal.traits, *of_type, *fighter.boosts)
    counted = (None, opponent.type if opponent else None)
    return Side(fighter.animal, tuple(trait for trait in traits if trait.against in counted))


def side(state: State, seat: int, opponent: int) -> Side:
    return facing(state.fighter(seat), state.fighter(opponent).animal, state.setup.advantages)


def damage(face: int, attacker: Side, defender: Side) -> tuple[int, tuple[Trait, ...]]:
    """What a hit costs, and the traits that had a say."""
    more = attacker.having(Effect.EXTRA_DAMAGE) + defender.having(Effect.VULNERABLE)
    less = attacker.having(Effect.LESS_DAMAGE) + defender.having(Effect.ARMOUR)
    doubling = attacker.having(Effect.DOUBLE_DAMAGE)[:1]  # what is doubled is not doubled again
    amount = max(1, face + sum(t.amount for t in more) - sum(t.amount for t in less))
    return amount * (2 if doubling else 1), more + less + doubling
