"""Reading a deck file: the one that comes with the app, or someone's own."""

from collections.abc import Collection
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    BaseModel,
    Field,
    PlainValidator,
    StrictBool,
    StrictInt,
    TypeAdapter,
    ValidationError,
    ValidationInfo,
    field_validator,
)
from pydantic_core import ErrorDetails, PydanticCustomError, PydanticKnownError

from app.i18n import SWEDISH, _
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
    Text,
    Trait,
)
from app.ishav.rules.deal import ANIMALS_EACH, FUNCTION_CARDS, MIN_PLAYERS
from app.paths import STATIC
from app.play.deck_file import DeckError, read_tables

SHIPPED_DECK = Path(__file__).with_name("deck.toml")
NO_PICTURE = "unknown"
PICTURES = frozenset(path.stem for path in (STATIC / "art" / "ishav").glob("*.svg"))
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


def read_deck(own: Path | None = None) -> Deck:
    path = own or SHIPPED_DECK
    tables = read_tables(path, MAX_BYTES)
    try:
        file = _DeckFile.model_validate(tables)
    except ValidationError as error:
        raise DeckError(*(_explain(fault, path.name, tables) for fault in error.errors())) from None
    return Deck(
        tuple(animal.card() for animal in file.animals),
        tuple(FunctionCard(c.trait(), c.picture, c.out_of_turn) for c in file.function_cards),
        tuple(Advantage(each.type, each.trait()) for each in file.advantages),
    )


def _explain(fault: ErrorDetails, place: str, table: Any) -> str:
    """Words an error, naming each TOML table on the way to the field by its number and name."""
    path = list(fault["loc"])
    while len(path) > 2:
        field, index, *path = path
        table = table[field][index]
        name = table.get("name")
        name = name.get(SWEDISH) if isinstance(name, dict) else name
        place += f", {field} {int(index) + 1}"
        place += f" ({name[:40]})" if isinstance(name, str) else ""
    limits = fault.get("ctx", {})
    sentence = {
        "text": _("fältet %(field)s ska vara en text på svenska (sv) med 1–%(most)s tecken."),
        "number": _("fältet %(field)s ska vara ett heltal från %(least)s till %(most)s."),
        "faces": _(
            "fältet %(field)s ska vara en lista med %(least)s–%(most)s olika tärningssidor "
            "från 1 till 6, till exempel [2, 3]."
        ),
        "word": _("fältet %(field)s ska vara något av %(words)s."),
        "bool_type": _("fältet %(field)s ska vara true eller false."),
        "extra_forbidden": _("fältet %(field)s hör inte hit."),
        "literal_error": _("filen ska börja med raden %(field)s = %(format)s."),
        "too_long": _("fältet %(field)s får ha högst %(most)s tabeller."),
        "too_short": _("%(field)s har %(count)s kort, men det behövs minst %(least)s."),
    }.get(fault["type"], _("fältet %(field)s ska vara en lista med tabeller."))
    words = {
        "field": path[0],
        "format": limits.get("expected"),
        "least": limits.get("min_length"),
        "most": limits.get("max_length"),
        "count": limits.get("actual_length"),
    }
    return f"{place}: " + sentence % (words | limits)


def _holding(kind: Any, fault: str, **limits: object) -> PlainValidator:
    """A validator that turns any error in a field into one message on what it should hold."""
    adapter = TypeAdapter(kind)

    def validate(value: object) -> object:
        try:
            return adapter.validate_python(value)
        except ValidationError:
            raise PydanticCustomError(fault, "", limits) from None

    return PlainValidator(validate)


def _text(most: int) -> PlainValidator:
    def in_swedish(text: str | Text) -> Text:
        texts = {SWEDISH: text} if isinstance(text, str) else text
        if SWEDISH not in texts:
            raise ValueError("no Swedish")
        return {language: each.strip() for language, each in texts.items()}

    one = Annotated[str, Field(max_length=most, pattern=r"\S")]
    return _holding(Annotated[one | dict[str, one], AfterValidator(in_swedish)], "text", most=most)


def _number(least: int, most: int) -> PlainValidator:
    kind = Annotated[StrictInt, Field(ge=least, le=most)]
    return _holding(kind, "number", least=least, most=most)


def _faces(least: int, most: int) -> PlainValidator:
    def distinct(faces: list[int]) -> tuple[int, ...]:
        if not least <= len(set(faces)) == len(faces) <= most:
            raise ValueError("too few, too many, or one twice")
        return tuple(sorted(faces))

    kind = Annotated[list[Annotated[StrictInt, Field(ge=1, le=6)]], AfterValidator(distinct)]
    return _holding(kind, "faces", least=least, most=most)


def _word(words: Collection[str]) -> PlainValidator:
    return _holding(Literal[*words], "word", words=", ".join(sorted(words)))


_TYPE = _word(list(AnimalType))
_TRAIT_FACES = _faces(1, 6)
_AMOUNTS = {effect: _number(*limits) for effect, limits in AMOUNTS.items()}
# A field that is left out fails its own check, and so gets the same advice as a wrong one.
_REQUIRED: Any = Field(None, validate_default=True)


class _Table(BaseModel, extra="forbid"):
    name: Annotated[Text, _text(MAX_NAME)] = _REQUIRED


class _Ability(_Table):
    effect: Annotated[Effect, _word(ABILITIES)] = _REQUIRED
    amount: int | None = _REQUIRED
    faces: tuple[int, ...] | None = _REQUIRED
    against: AnimalType | None = None

    @field_validator("amount", "faces", "against", mode="plain")
    @classmethod
    def _as_the_effect_needs(cls, value: object, info: ValidationInfo) -> object:
        if (effect := info.data.get("effect")) is None:
            return None  # these mean nothing without an effect
        check: Any = {
            "amount": _AMOUNTS.get(effect),
            "faces": _TRAIT_FACES if effect in TAKES_FACES else None,
            "against": None if effect in ONE_OFFS else _TYPE,
        }[str(info.field_name)]
        if not check and value is not None:
            raise PydanticKnownError("extra_forbidden")
        return check and check.func(value)

    def trait(self) -> Trait:
        return Trait(self.name, self.effect, self.amount or 0, self.faces or (), self.against)


class _Weakness(_Ability):
    effect: Annotated[Effect, _word(WEAKNESSES)] = _REQUIRED


class _Advantage(_Ability):
    effect: Annotated[Effect, _word(ABILITIES | WEAKNESSES)] = _REQUIRED
    type: Annotated[AnimalType, _TYPE] = _REQUIRED


class _FunctionCard(_Ability):
    effect: Annotated[Effect, _word(ABILITIES | ONE_OFFS)] = _REQUIRED
    picture: Annotated[str, _word(PICTURES)] = NO_PICTURE
    out_of_turn: StrictBool = False


class _Animal(_Table):
    fact: Annotated[Text, _text(MAX_FACT)] = {}
    picture: Annotated[str, _word(PICTURES)] = NO_PICTURE
    type: Annotated[AnimalType, _TYPE] = _REQUIRED
    power: Annotated[int, _number(1, MAX_POWER)] = _REQUIRED
    # An animal that never hit, or always defended, could make a meeting last for ever.
    hits: Annotated[tuple[int, ...], _faces(1, 6)] = _REQUIRED
    defends: Annotated[tuple[int, ...], _faces(0, 5)] = _REQUIRED
    abilities: list[_Ability] = Field([], max_length=MAX_TRAITS)
    weaknesses: list[_Weakness] = Field([], max_length=MAX_TRAITS)

    def card(self) -> Animal:
        traits = tuple(each.trait() for each in (*self.abilities, *self.weaknesses))
        printed = {name: value for name, value in self if name not in ("abilities", "weaknesses")}
        return Animal(**printed, traits=traits)


class _DeckFile(BaseModel, extra="forbid", validate_default=True):
    format: Literal[1] = _REQUIRED
    animals: list[_Animal] = Field([], min_length=MIN_PLAYERS * ANIMALS_EACH, max_length=MAX_CARDS)
    function_cards: list[_FunctionCard] = Field([], min_length=FUNCTION_CARDS, max_length=MAX_CARDS)
    advantages: list[_Advantage] = Field([], max_length=len(AnimalType) * MAX_TRAITS)
