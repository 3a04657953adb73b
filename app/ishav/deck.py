"""Reading a deck file: the one that comes with the app, or someone's own."""

import tomllib
from collections.abc import Collection
from functools import cache
from pathlib import Path
from typing import Any

from app.i18n import _
from app.ishav.deck_fields import Fields
from app.ishav.rules.cards import (
    ABILITIES,
    ONE_OFFS,
    WEAKNESSES,
    Advantage,
    Animal,
    AnimalType,
    Deck,
    Effect,
    FunctionCard,
    Trait,
)
from app.ishav.rules.deal import ANIMALS_EACH, FUNCTION_CARDS, MIN_PLAYERS
from app.paths import STATIC

SHIPPED_DECK = Path(__file__).with_name("deck.toml")
NO_PICTURE = "unknown"
FORMAT = 1
MAX_BYTES = 500_000
MAX_CARDS = 200
MAX_TRAITS = 3
MAX_POWER = 20
MAX_NAME = 30
MAX_FACT = 200

TAKES_FACES = {Effect.ALSO_HITS, Effect.ALSO_DEFENDS, Effect.UNSTOPPABLE, Effect.MISSES}
AMOUNTS = {
    Effect.EXTRA_DAMAGE: (1, 6),
    Effect.ARMOUR: (1, 6),
    Effect.LESS_DAMAGE: (1, 6),
    Effect.VULNERABLE: (1, 6),
    Effect.FLOCK: (2, 6),
    Effect.RECOVERS: (1, MAX_POWER),
    Effect.HEAL: (1, MAX_POWER),
}


class DeckError(Exception):
    """`faults` holds a sentence for each, which names the file, the card and the field."""

    def __init__(self, *faults: str) -> None:
        super().__init__("\n".join(faults))
        self.faults = faults


def read_deck(own: Path | None = None) -> Deck:
    path = own or SHIPPED_DECK
    file = Fields(_parse(path), path.name, faults=[])
    if file.unread.pop("format", None) != FORMAT:
        file.fault(_("filen ska börja med raden %(field)s = %(format)s."), "format", format=FORMAT)
    deck = Deck(
        animals=tuple(map(_animal, file.tables("animals", MAX_CARDS))),
        function_cards=tuple(map(_function_card, file.tables("function_cards", MAX_CARDS))),
        advantages=tuple(map(_advantage, file.tables("advantages", len(AnimalType) * MAX_TRAITS))),
    )
    file.refuse_unread()
    for field, count, least in (
        ("animals", len(deck.animals), MIN_PLAYERS * ANIMALS_EACH),
        ("function_cards", len(deck.function_cards), FUNCTION_CARDS),
    ):
        if count < least:
            sentence = _("%(field)s har %(count)s kort, men det behövs minst %(least)s.")
            file.fault(sentence, field, count=count, least=least)
    if file.faults:
        raise DeckError(*file.faults)
    return deck


def _parse(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
        if len(content) <= MAX_BYTES:
            return tomllib.loads(content.decode("utf-8-sig"))
        sentence, detail = _("%(file)s är större än %(detail)s byte."), str(MAX_BYTES)
    except OSError as error:
        sentence, detail = _("%(file)s går inte att läsa (%(detail)s)."), str(error.strerror)
    except UnicodeDecodeError:
        sentence, detail = _("%(file)s ska sparas som %(detail)s."), "UTF-8"
    except (ValueError, RecursionError) as error:
        sentence, detail = _("%(file)s är inte giltig TOML: %(detail)s."), str(error)
    raise DeckError(sentence % {"file": path, "detail": detail})


def _animal(fields: Fields) -> Animal:
    return Animal(
        name=fields.text("name", MAX_NAME),
        fact=fields.text("fact", MAX_FACT) if "fact" in fields.unread else {},
        picture=_picture(fields),
        type=fields.word("type", list(AnimalType)) or AnimalType.LAND,
        power=fields.number("power", 1, MAX_POWER),
        # An animal that never hit, or always defended, could make a meeting last for ever.
        hits=fields.faces("hits", 1, 6),
        defends=fields.faces("defends", 0, 5),
        traits=(
            *(_trait(each, ABILITIES) for each in fields.tables("abilities", MAX_TRAITS)),
            *(_trait(each, WEAKNESSES) for each in fields.tables("weaknesses", MAX_TRAITS)),
        ),
    )


def _function_card(fields: Fields) -> FunctionCard:
    trait = _trait(fields, ABILITIES | ONE_OFFS)
    return FunctionCard(trait, _picture(fields), fields.flag("out_of_turn"))


def _advantage(fields: Fields) -> Advantage:
    animal_type = fields.word("type", list(AnimalType)) or AnimalType.LAND
    return Advantage(animal_type, _trait(fields, ABILITIES | WEAKNESSES))


def _trait(fields: Fields, effects: Collection[Effect]) -> Trait:
    name, effect = fields.text("name", MAX_NAME), fields.word("effect", effects)
    if effect is None:
        for field in ("amount", "faces", "against"):  # they mean nothing without an effect
            fields.unread.pop(field, None)
        return Trait(name, Effect.ARMOUR)
    limited = "against" in fields.unread and effect not in ONE_OFFS
    return Trait(
        name,
        effect,
        amount=fields.number("amount", *AMOUNTS[effect]) if effect in AMOUNTS else 0,
        faces=fields.faces("faces", 1, 6) if effect in TAKES_FACES else (),
        against=fields.word("against", list(AnimalType)) if limited else None,
    )


def _picture(fields: Fields) -> str:
    if "picture" not in fields.unread:
        return NO_PICTURE
    return fields.word("picture", _pictures()) or NO_PICTURE


@cache
def _pictures() -> frozenset[str]:
    return frozenset(path.stem for path in (STATIC / "art" / "ishav").glob("*.svg"))
