"""Cards as a page shows them. A card's sentence is made from its effect, so the two agree."""

from collections.abc import Iterable
from dataclasses import dataclass

from babel.lists import format_list

from app.i18n import _, current_language, localized
from app.ishav.rules.cards import (
    FACES,
    ONE_OFFS,
    WEAKNESSES,
    Advantage,
    Animal,
    AnimalType,
    Effect,
    FunctionCard,
    Trait,
)
from app.ishav.rules.meetings import facing
from app.ishav.rules.state import Fighter


def type_name(animal_type: AnimalType) -> str:
    return {
        AnimalType.FLYING: _("Flygande djur"),
        AnimalType.LAND: _("Landdjur"),
        AnimalType.WATER: _("Vattendjur"),
    }[animal_type]


def _either(faces: Iterable[int]) -> str:
    return format_list([str(face) for face in sorted(faces)], "or", current_language())


def describe(trait: Trait) -> str:
    effect = _sentence(trait) % {"amount": trait.amount, "faces": _either(trait.faces)}
    if trait.against is None:
        return effect
    return {
        AnimalType.FLYING: _("Mot flygande djur: %(effect)s"),
        AnimalType.LAND: _("Mot landdjur: %(effect)s"),
        AnimalType.WATER: _("Mot vattendjur: %(effect)s"),
    }[trait.against] % {"effect": effect}


def _sentence(trait: Trait) -> str:
    if trait.effect is Effect.UNSTOPPABLE and trait.faces == FACES:
        return _("Inga träffar går att stoppa.")
    return {
        Effect.ALSO_HITS: _("Träffar också med %(faces)s."),
        Effect.ALSO_DEFENDS: _("Försvarar sig också med %(faces)s."),
        Effect.UNSTOPPABLE: _("En träff med %(faces)s går inte att stoppa."),
        Effect.EXTRA_DAMAGE: _("Gör %(amount)s mer i skada."),
        Effect.DOUBLE_DAMAGE: _("Gör dubbel skada."),
        Effect.ARMOUR: _("Tar %(amount)s mindre i skada."),
        Effect.FLOCK: _("Slår %(amount)s gånger i varje attack."),
        Effect.RECOVERS: _("Får tillbaka %(amount)s i kraft efter en seger."),
        Effect.MISSES: _("Missar med %(faces)s."),
        Effect.NO_DEFENCE: _("Kan inte försvara sig."),
        Effect.LESS_DAMAGE: _("Gör %(amount)s mindre i skada."),
        Effect.VULNERABLE: _("Tar %(amount)s mer i skada."),
        Effect.HEAL: _("Ditt djur får tillbaka upp till %(amount)s i kraft."),
        Effect.SKIP_ATTACK: _("Djuret du möter får stå över sin nästa attack."),
        Effect.TAKE_BACK: _("Ta upp ditt djur på handen med full kraft, och lägg ett djur igen."),
        Effect.DRAW_ANIMAL: _("Dra ett djur ur högen. Är den tom får du nästa djur som slås ut."),
    }[trait.effect]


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
