"""A character, a type of violence or a help contact, as its form sends it."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, Self
from urllib.parse import urlsplit

from pydantic import BaseModel, model_validator

from app.db.tables.library import Listed
from app.i18n import _
from app.library.faults import too_long
from app.rules import Strategy
from app.settings import LANGUAGES
from app.web.forms import Line

Art = Literal["physical", "psychological", "verbal", "sexual", "material", "other"]

_PER_LANGUAGE = {"name": 40, "description": 200, "example": 200}  # with their limits
_TEXT_LIMITS = {
    f"{text}_{language}": limit for text, limit in _PER_LANGUAGE.items() for language in LANGUAGES
}
_LIMITS = {"phone": 30, "url": 300} | _TEXT_LIMITS


class PartForm(BaseModel, extra="allow"):
    """The fields of all three. Each table takes those that it has."""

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
        return cls.model_validate(shown | {"bonus": str(shown.get("bonus", 1))})

    def errors(self, table: type[Listed], others: Sequence[Listed]) -> dict[str, str]:
        return dict([*too_long(self, _LIMITS), *self._faults(table, others)])

    def columns(self, table: type[Listed]) -> dict[str, object]:
        values = self.model_dump(mode="json") | {"bonus": int(self.bonus)}
        for text in _PER_LANGUAGE:
            typed = {language: values[f"{text}_{language}"] for language in LANGUAGES}
            values[text] = {language: words for language, words in typed.items() if words}
        return {name: value for name, value in values.items() if name in table.model_fields}

    def _faults(self, table: type[Listed], others: Sequence[Listed]) -> Iterator[tuple[str, str]]:
        if not self.name_sv:
            yield "name_sv", _("Skriv ett namn på svenska.")
        for language in LANGUAGES:
            name = getattr(self, f"name_{language}").casefold()
            if name and any(name == other.name.get(language, "").casefold() for other in others):
                yield f"name_{language}", _("Namnet finns redan i listan. Välj ett annat.")
        if "description" in table.model_fields and not self.description_sv:
            yield "description_sv", _("Skriv en beskrivning på svenska.")
        if any(getattr(self, f"example_{code}") for code in LANGUAGES) and not self.example_sv:
            yield "example_sv", _("Skriv exemplet på svenska också.")
        if not re.fullmatch("[1-9]", self.bonus):
            yield "bonus", _("Skriv bonusen som en siffra från 1 till 9.")
        if self.url and not _is_web_address(self.url):
            yield "url", _("Skriv hela webbadressen, med https:// eller http:// först.")


def _is_web_address(address: str) -> bool:
    try:
        parts = urlsplit(address)
    except ValueError:
        return False
    return parts.scheme in ("http", "https") and bool(parts.hostname) and " " not in address
