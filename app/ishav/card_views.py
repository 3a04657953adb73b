"""Cards as a page shows them: in words, and with what counts against the animal opposite."""

from dataclasses import dataclass

from app.i18n import _, localized
from app.ishav.card_texts import describe, type_name
from app.ishav.rules.cards import (
    ONE_OFFS,
    WEAKNESSES,
    Advantage,
    Animal,
    Effect,
    FunctionCard,
    Trait,
)
from app.ishav.rules.matchup import facing
from app.ishav.rules.state import Fighter


@dataclass(frozen=True, slots=True)
class TraitView:
    name: str
    text: str
    weakness: bool
    idle: bool = False  # it does not count against this opponent


@dataclass(frozen=True, slots=True)
class AnimalView:
    animal: Animal
    type_name: str
    power: int
    before: int  # where its meter stood before the latest move
    hits: list[int]
    defends: list[int]
    traits: list[TraitView]


@dataclass(frozen=True, slots=True)
class FunctionCardView:
    name: str
    picture: str
    sentences: list[str]


def trait_view(trait: Trait, *, idle: bool = False) -> TraitView:
    return TraitView(localized(trait.name), describe(trait), trait.effect in WEAKNESSES, idle)


def animal_view(
    fighter: Fighter,
    opponent: Animal | None = None,
    advantages: tuple[Advantage, ...] = (),
    before: int | None = None,
) -> AnimalView:
    animal, side = fighter.animal, facing(fighter, opponent, advantages)
    traits = (*animal.traits, *(trait for trait in side.traits if trait not in animal.traits))
    # An extra defending face is no use to an animal that may not defend.
    counted = [t for t in side.traits if side.defends or t.effect is not Effect.ALSO_DEFENDS]
    return AnimalView(
        animal,
        type_name(animal.type),
        fighter.power,
        fighter.power if before is None else before,
        sorted(side.hits),
        sorted(side.defends),
        [trait_view(trait, idle=bool(opponent) and trait not in counted) for trait in traits],
    )


def function_card_view(card: FunctionCard) -> FunctionCardView:
    text = describe(card.trait)
    if card.trait.effect not in ONE_OFFS:
        text = _("Ditt djur, i det här mötet: %(effect)s") % {"effect": text}
    anytime = [_("Får spelas även när det inte är din tur.")] if card.out_of_turn else []
    return FunctionCardView(localized(card.trait.name), card.picture, [text, *anytime])
