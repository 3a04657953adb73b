"""The form for a character, a type of violence, a place, a topic or a help contact."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, Self
from urllib.parse import urlsplit

from fastapi import UploadFile
from pydantic import Field, model_validator

from app.db.tables.library import (
    Listed,
    Topic,
)
from app.editor.conflicts import SharedForm
from app.i18n import SWEDISH, _
from app.library.faults import too_long
from app.library.topics import SEPARATOR, Topics, headings
from app.rules import Strategy
from app.settings import LANGUAGES
from app.text import visible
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
        if not visible(self.name_sv):
            yield "name_sv", _("Skriv ett namn på svenska.")
        for language in LANGUAGES:
            name = getattr(self, f"name_{language}").casefold()
            if name and _is_taken(name, language, others):
                yield f"name_{language}", _("Namnet finns redan i listan. Välj ett annat.")
            if table is Topic and SEPARATOR.search(name):
                yield f"name_{language}", _("Skriv namnet utan kommatecken och semikolon.")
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
