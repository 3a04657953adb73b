"""What a card says. The sentence comes from the effect, so it cannot disagree with the rules."""

from collections.abc import Iterable

from babel.lists import format_list

from app.i18n import _, current_language
from app.ishav.rules.cards import FACES, AnimalType, Effect, Trait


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
