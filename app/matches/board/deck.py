"""Reading a deck file for the board: the one that comes with the app, or someone's own."""

from collections.abc import Collection
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    model_validator,
)

from app.i18n import SWEDISH, _
from app.paths import STATIC
from app.play.deck_file import DeckError, read_tables
from app.rules import Strategy
from app.rules.board.cards import (
    Creature,
    Deck,
    Effect,
    EffectCard,
    EffectKind,
    ScenarioCard,
    is_beaten_unaided,
)
from app.rules.board.state import SCENARIO_SQUARES
from app.rules.challenge import Bonus

SHIPPED_DECK = Path(__file__).with_name("deck.toml")
MAX_BYTES = 100_000
MAX_NAME = 20
MAX_MOTTO = 70
MAX_CARDS = 100  # of each kind, with copies

# Fewer creatures could all be held in the two pools and on the board, with none left to draw.
_LEAST = {"creatures": 20, "effect_cards": 0, "scenario_cards": len(SCENARIO_SQUARES)}
_COUNTED_EFFECTS = (EffectKind.DRAW, EffectKind.RAISE)
_CREATURE_EFFECTS = (*_COUNTED_EFFECTS, EffectKind.TURN)  # those that need no choice


def read_board_deck(own: Path | None = None) -> Deck:
    path = own or SHIPPED_DECK
    content = read_tables(path, MAX_BYTES)
    try:
        deck = _File.model_validate(content).deck()
        faults = _faults_of_the_whole(deck)
    except ValidationError as error:
        faults = [_fault(content, each["loc"], each["type"]) for each in error.errors()]
    if faults:
        raise DeckError(*(f"{path.name}, {fault}" for fault in dict.fromkeys(faults)))
    return deck


def _pictures(folder: str) -> list[str]:
    return sorted(path.stem for path in (STATIC / "art" / "board" / folder).glob("*.svg"))


def _one_of(allowed: Collection[str]) -> AfterValidator:
    def check(value: object) -> object:
        if value not in allowed:
            raise ValueError
        return value

    return AfterValidator(check)


def _per_language(text: object) -> object:
    texts = text if isinstance(text, dict) else {SWEDISH: text}
    if SWEDISH not in texts:
        raise ValueError
    return texts


_Name = Annotated[str, Field(min_length=1, max_length=MAX_NAME)]
_Motto = Annotated[str, Field(min_length=1, max_length=MAX_MOTTO)]
_Amount = Annotated[int, Field(strict=True, ge=1, le=5)]
_Number = Annotated[int, Field(strict=True, ge=1, le=9)]
_Numbers = Annotated[tuple[_Number, ...], Field(min_length=4, max_length=4)]


class _Table(BaseModel):
    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True)


class _Bonus(_Table):
    amount: _Amount
    strategy: Strategy


class _Effect(_Table):
    kind: EffectKind
    amount: _Amount | None = None

    @model_validator(mode="after")
    def _has_an_amount_if_it_counts(self) -> Self:
        if (self.amount is not None) != (self.kind in _COUNTED_EFFECTS):
            raise ValueError
        return self

    def effect(self) -> Effect:
        return Effect(self.kind, self.amount or 0)


class _CreatureEffect(_Effect):
    kind: Annotated[EffectKind, _one_of(_CREATURE_EFFECTS)]


class _Card(_Table):
    name: Annotated[dict[str, _Name], BeforeValidator(_per_language)]
    copies: _Number = 1


class _Creature(_Card):
    picture: Annotated[str, _one_of(_pictures("creatures"))]
    numbers: _Numbers
    symbol: Strategy
    bonus: _Bonus | None = None
    effect: _CreatureEffect | None = None
    motto: Annotated[dict[str, _Motto], BeforeValidator(_per_language)] = {}

    def card(self) -> Creature:
        bonus = Bonus(self.bonus.amount, self.bonus.strategy) if self.bonus else None
        effect = self.effect.effect() if self.effect else None
        return Creature(
            self.name,
            self.picture,
            self.numbers,
            self.symbol,
            bonus,
            effect,
            self.copies,
            self.motto,
        )


class _EffectCard(_Card):
    effect: _Effect

    def card(self) -> EffectCard:
        return EffectCard(self.name, self.effect.effect(), self.copies)


class _ScenarioCard(_Card):
    picture: Annotated[str, _one_of(_pictures("places"))]
    numbers: _Numbers
    symbols: Annotated[tuple[Strategy, ...], Field(min_length=4, max_length=4)]

    def card(self) -> ScenarioCard:
        return ScenarioCard(self.name, self.picture, self.numbers, self.symbols, self.copies)


class _File(_Table):
    format: Literal[1]
    creatures: list[_Creature]
    effect_cards: list[_EffectCard] = []
    scenario_cards: list[_ScenarioCard]

    def deck(self) -> Deck:
        return Deck(
            tuple(each.card() for each in self.creatures),
            tuple(each.card() for each in self.effect_cards),
            tuple(each.card() for each in self.scenario_cards),
        )


def _faults_of_the_whole(deck: Deck) -> list[str]:
    faults = []
    for kind, least in _LEAST.items():
        count = sum(card.copies for card in getattr(deck, kind))
        if not least <= count <= MAX_CARDS:
            sentence = _("här finns %(count)s kort, men det ska vara %(least)s–%(most)s.")
            faults.append(
                f"{kind}: " + sentence % {"count": count, "least": least, "most": MAX_CARDS}
            )
    for index, card in enumerate(deck.scenario_cards):
        if not is_beaten_unaided(card, deck.creatures):
            place = _place("scenario_cards", index, card.name)
            faults.append(f"{place}, numbers: " + _("ingen varelse slår kortet utan bonus."))
    return faults


def _place(kind: str, index: int, name: object) -> str:
    name = name.get(SWEDISH) if isinstance(name, dict) else name
    return f"{kind} {index + 1}" + (f" ({name[:40]})" if isinstance(name, str) else "")


def _fault(content: dict[str, Any], location: tuple[int | str, ...], error: str) -> str:
    kind, *within = location
    field, place = str(kind), str(kind)
    if len(within) >= 2:  # a card's index, then its field
        index, field = int(within[0]), str(within[1])
        place = f"{_place(str(kind), index, content[str(kind)][index].get('name'))}, {field}"
    if error == "extra_forbidden":
        return f"{place}: " + _("fältet %(field)s hör inte hit.") % {"field": location[-1]}
    return f"{place}: {_expected(str(kind), field)}"


def _expected(kind: str, field: str) -> str:
    is_creature = kind == "creatures"
    values = {
        "longest": MAX_MOTTO if field == "motto" else MAX_NAME,
        "strategies": ", ".join(Strategy),
        "pictures": ", ".join(_pictures("creatures" if is_creature else "places")),
        "effects": ", ".join(_CREATURE_EFFECTS if is_creature else EffectKind),
    }
    sentences = {
        "format": _("filen ska börja med raden format = 1."),
        "name": _("ska vara en text på svenska (sv) med 1–%(longest)s tecken."),
        "motto": _("ska vara en text på svenska (sv) med 1–%(longest)s tecken."),
        "copies": _("ska vara ett heltal från 1 till 9."),
        "picture": _("ska vara något av %(pictures)s."),
        "numbers": _("ska vara fyra heltal från 1 till 9, till exempel [3, 7, 2, 5]."),
        "symbol": _("ska vara något av %(strategies)s."),
        "symbols": _("ska vara en lista med fyra av %(strategies)s."),
        "bonus": _("ska ha amount från 1 till 5 och strategy som är något av %(strategies)s."),
        "effect": _(
            "ska ha kind som är något av %(effects)s. Bara draw och raise har amount (1–5)."
        ),
    }
    return sentences.get(field, _("ska vara en lista med kort.")) % values
