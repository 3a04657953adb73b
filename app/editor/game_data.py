"""Characters, types of violence, places, topics and help contacts: editing the lists.

None is ever deleted: scenarios name their types by key, and an upgrade adds what is missing.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Literal, NamedTuple, Self
from urllib.parse import urlsplit

from fastapi import UploadFile
from pydantic import Field, model_validator
from sqlmodel import Session, col, select, update

from app.db.tables.library import (
    Character,
    HelpContact,
    Listed,
    Place,
    Revision,
    Scenario,
    ScenarioSet,
    Topic,
    ViolenceType,
)
from app.editor.conflicts import SharedForm
from app.editor.violence_types import ViolenceTypes, names_of
from app.i18n import SWEDISH, _
from app.library.faults import too_long
from app.library.lists import all_entries, in_use
from app.library.scenario import ScenarioText
from app.library.sets import slug_of
from app.library.topics import Topics, headings
from app.rules import Strategy
from app.settings import LANGUAGES
from app.web.forms import Line

Art = Literal["physical", "psychological", "verbal", "sexual", "material", "other"]

_PER_LANGUAGE = {"name": 40, "description": 200, "example": 200}  # with their limits
_TEXT_LIMITS = {
    f"{text}_{language}": limit for text, limit in _PER_LANGUAGE.items() for language in LANGUAGES
}
_LIMITS = {"phone": 30, "url": 300, "words": 300} | _TEXT_LIMITS
_NUMBERS = ("bonus", "min_age", "max_age")


class EntryForm(SharedForm, extra="allow"):
    """The fields of every list. Each table takes those that it has."""

    __pydantic_extra__: dict[str, Line]  # name_en and so on, for every other language

    name_sv: Line = ""
    description_sv: Line = ""
    example_sv: Line = ""
    art: Art = "other"
    sensitive: bool = False
    strategy: Strategy = Strategy.DIRECT
    bonus: Line = "1"
    phone: Line = ""
    url: Line = ""
    min_age: Line = ""
    max_age: Line = ""
    after_match: bool = False
    heading: Line = "other"
    words: Line = ""
    picture: Line = ""  # the key of the one that the form shows
    upload: UploadFile | str = Field(default="", exclude=True)
    remove_picture: bool = Field(default=False, exclude=True)
    translations_hold: bool = Field(default=False, exclude=True)

    @model_validator(mode="before")
    @classmethod
    def _has_every_language(cls, sent: dict[str, object]) -> dict[str, object]:
        known = {name: sent[name] for name in (*cls.model_fields, *_TEXT_LIMITS) if name in sent}
        return dict.fromkeys(_TEXT_LIMITS, "") | known

    @classmethod
    def showing(cls, entry: Listed) -> Self:
        shown = entry.model_dump()
        for text in _PER_LANGUAGE:
            shown |= {f"{text}_{code}": words for code, words in shown.get(text, {}).items()}
        numbers = {name: str(shown[name] or "") for name in _NUMBERS if name in shown}
        return cls.model_validate(shown | entry.outdated | numbers).opened()

    def errors(self, table: type[Listed], others: Sequence[Listed]) -> dict[str, str]:
        return dict([*too_long(self, _LIMITS), *self._faults(table, others)])

    def outdated_since(self, entry: Listed) -> dict[str, str]:
        """The translations that were not updated when their Swedish text changed."""
        before, now = self.showing(entry).values, self.values
        return {
            name: str(now[name])
            for text in _PER_LANGUAGE
            for name in (f"{text}_{code}" for code in LANGUAGES if code != SWEDISH)
            if now[name] and now[name] == before[name] and not self.translations_hold
            if name in entry.outdated or now[f"{text}_sv"] != before[f"{text}_sv"]
        }

    def columns(self, table: type[Listed], entry: Listed | None = None) -> dict[str, object]:
        outdated = self.outdated_since(entry) if entry else {}
        values = self.values | dict.fromkeys(outdated, "")
        values |= {name: int(str(values[name])) if values[name] else None for name in _NUMBERS}
        values |= {"outdated": outdated, "unconfirmed": False}
        for text in _PER_LANGUAGE:
            typed = {language: values[f"{text}_{language}"] for language in LANGUAGES}
            values[text] = {language: words for language, words in typed.items() if words}
        return {name: value for name, value in values.items() if name in table.model_fields}

    def _faults(self, table: type[Listed], others: Sequence[Listed]) -> Iterator[tuple[str, str]]:
        if not self.name_sv:
            yield "name_sv", _("Skriv ett namn på svenska.")
        for language in LANGUAGES:
            name = getattr(self, f"name_{language}").casefold()
            if name and _is_taken(name, language, others):
                yield f"name_{language}", _("Namnet finns redan i listan. Välj ett annat.")
        if "description" in table.model_fields and not self.description_sv:
            yield "description_sv", _("Skriv en beskrivning på svenska.")
        if any(getattr(self, f"example_{code}") for code in LANGUAGES) and not self.example_sv:
            yield "example_sv", _("Skriv exemplet på svenska också.")
        yield from self._faults_in_details()

    def _faults_in_details(self) -> Iterator[tuple[str, str]]:
        ages = {"min_age": self.min_age, "max_age": self.max_age}
        if odd := [name for name, age in ages.items() if not re.fullmatch("([1-9][0-9]?)?", age)]:
            yield odd[0], _("Skriv åldern med siffror, från 1 till 99.")
        elif all(ages.values()) and int(self.min_age) > int(self.max_age):
            yield "max_age", _("Den högsta åldern är lägre än den lägsta.")
        if self.heading not in headings():
            yield "heading", _("Välj en av rubrikerna.")
        if not re.fullmatch("[1-9]", self.bonus):
            yield "bonus", _("Skriv bonusen som en siffra från 1 till 9.")
        if self.url and not _is_web_address(self.url):
            yield "url", _("Skriv hela webbadressen, med https:// eller http:// först.")


def _is_taken(name: str, language: str, others: Sequence[Listed]) -> bool:
    """Whether the name is in use. A topic's former names count, since scenarios still hold them."""
    if topics := [other for other in others if isinstance(other, Topic)]:
        return bool(Topics(topics).known([name]))
    return any(name == other.name.get(language, "").casefold() for other in others)


def _is_web_address(address: str) -> bool:
    try:
        parts = urlsplit(address)
    except ValueError:
        return False
    return parts.scheme in ("http", "https") and bool(parts.hostname) and " " not in address


ListName = Literal["valdstyper", "karaktarer", "hjalp", "platser", "amnen"]
TABLES: dict[ListName, type[Listed]] = {
    "valdstyper": ViolenceType,
    "karaktarer": Character,
    "hjalp": HelpContact,
    "platser": Place,
    "amnen": Topic,
}
_IN_OPEN_SETS = (
    col(Revision.id) == Scenario.revision_id,
    col(Scenario.set_id) == ScenarioSet.id,
    ~col(Scenario.removed),
    ~col(ScenarioSet.archived),
)


class Dependents(NamedTuple):
    """The scenarios that require a type of violence."""

    with_other_types: int
    with_no_other: int  # these leave play when it is retired


@dataclass
class TypeUse:
    """In how many of a set's scenarios a type is required, also accepted, or wrong."""

    required: int = 0
    accepted: int = 0
    wrong: int = 0


def add_entry(session: Session, table: type[Listed], form: EntryForm) -> Listed:
    entries = all_entries(session, table)
    wanted, taken = slug_of(form.name_sv) or "egen", {entry.key for entry in entries}
    keys = (f"{wanted}-{number}" if number > 1 else wanted for number in count(1))
    place = {
        "key": next(key for key in keys if key not in taken),
        "position": max((entry.position for entry in entries), default=0) + 1,
    }
    entry = table.model_validate(form.columns(table) | place)
    session.add(entry)
    return entry


_Renamed = ViolenceType | Topic  # these keep their former names


def update_entry(entry: Listed, form: EntryForm) -> None:
    before = [*entry.former_names, *names_of(entry)] if isinstance(entry, _Renamed) else []
    entry.sqlmodel_update(form.columns(type(entry), entry))
    if isinstance(entry, _Renamed):
        entry.former_names = [name for name in before if name not in names_of(entry)]


def move_up(session: Session, entry: Listed) -> None:
    entries = in_use(session, type(entry))
    keys = [each.key for each in entries]
    if entry.key in keys[1:]:
        index = keys.index(entry.key)
        entries.insert(index - 1, entries.pop(index))
        for position, each in enumerate(entries):
            each.position = position


def can_retire(session: Session, entry: Listed) -> bool:
    """Whether an entry may be retired. Two types must remain, and one entry in any other list.

    A question needs two types to choose between, and a child always needs someone to call. A topic
    is never retired, since a class may be leaving it out.
    """
    if isinstance(entry, Topic):
        return False
    others = [each for each in in_use(session, type(entry)) if each.key != entry.key]
    return len(others) >= (2 if isinstance(entry, ViolenceType) else 1)


def confirm_topics_as_taken(session: Session, keys: Collection[str]) -> None:
    session.exec(update(Topic).where(col(Topic.key).in_(keys)).values(unconfirmed=False))


def dependents(session: Session, kind: ViolenceType) -> Dependents:
    others = {each.key for each in in_use(session, ViolenceType)} - {kind.key}
    query = select(Revision.required).where(*_IN_OPEN_SETS)
    alone = [others.isdisjoint(keys) for keys in session.exec(query) if kind.key in keys]
    return Dependents(alone.count(False), alone.count(True))


def use_by_set(session: Session, kind: ViolenceType) -> dict[int, TypeUse]:
    query = select(Scenario.set_id, Revision.required, Revision.accepted).where(*_IN_OPEN_SETS)
    uses = defaultdict[int, TypeUse](TypeUse)
    for set_id, required, accepted in session.exec(query):
        if kind.key in required:
            uses[set_id].required += 1
        elif kind.key in accepted:
            uses[set_id].accepted += 1
        else:
            uses[set_id].wrong += 1
    return dict(uses)


def old_name_counts(session: Session, types: ViolenceTypes) -> dict[str, Counter[int]]:
    """By type and set: how many scenarios call it by a name that is no longer in use."""
    if not types.old_names:
        return {}
    query = select(Scenario.set_id, ScenarioSet.language, Revision.explanation, Revision.question)
    counts = defaultdict[str, Counter[int]](Counter)
    for set_id, language, explanation, question in session.exec(query.where(*_IN_OPEN_SETS)):
        scenario = ScenarioText(text="", required=(), explanation=explanation, question=question)
        for key in {old.key for old in types.old_names_in(scenario, language)}:
            counts[key][set_id] += 1
    return dict(counts)
