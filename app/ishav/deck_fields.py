"""Reading one table of a deck file. Faults are noted, so that all can be told at once."""

from collections.abc import Collection, Iterator
from typing import Any, TypeVar

from app.i18n import SWEDISH, _
from app.ishav.rules.cards import FACES, Text

Word = TypeVar("Word", bound=str)


class Fields:
    """A faulty field reads as some harmless value, since a deck with faults is never used."""

    def __init__(self, table: dict[str, Any], place: str, faults: list[str]) -> None:
        self.unread = dict(table)
        self.place = place
        self.faults = faults

    def fault(self, sentence: str, field: str, **values: object) -> None:
        self.faults.append(f"{self.place}: " + sentence % {"field": field, **values})

    def refuse_unread(self) -> None:
        for field in self.unread:
            self.fault(_("fältet %(field)s hör inte hit."), field)

    def text(self, field: str, longest: int) -> Text:
        value = self.unread.pop(field, None)
        texts = value if isinstance(value, dict) else {SWEDISH: value}
        if SWEDISH in texts and all(
            isinstance(text, str) and text.strip() and len(text) <= longest
            for text in texts.values()
        ):
            return {language: text.strip() for language, text in texts.items()}
        sentence = _("fältet %(field)s ska vara en text på svenska (sv) med 1–%(most)s tecken.")
        self.fault(sentence, field, most=longest)
        return {}

    def number(self, field: str, least: int, most: int) -> int:
        value = self.unread.pop(field, None)
        if type(value) is int and least <= value <= most:
            return value
        sentence = _("fältet %(field)s ska vara ett heltal från %(least)s till %(most)s.")
        self.fault(sentence, field, least=least, most=most)
        return least

    def faces(self, field: str, least: int, most: int) -> tuple[int, ...]:
        value = self.unread.pop(field, None)
        if (
            isinstance(value, list)
            and all(type(face) is int and face in FACES for face in value)
            and least <= len(set(value)) == len(value) <= most
        ):
            return tuple(sorted(value))
        sentence = _(
            "fältet %(field)s ska vara en lista med %(least)s–%(most)s olika tärningssidor "
            "från 1 till 6, till exempel [2, 3]."
        )
        self.fault(sentence, field, least=least, most=most)
        return ()

    def word(self, field: str, words: Collection[Word]) -> Word | None:
        value = self.unread.pop(field, None)
        found = next((word for word in words if word == value), None)
        if found is None:
            sentence = _("fältet %(field)s ska vara något av %(words)s.")
            self.fault(sentence, field, words=", ".join(sorted(words)))
        return found

    def flag(self, field: str) -> bool:
        value = self.unread.pop(field, False)
        if not isinstance(value, bool):
            self.fault(_("fältet %(field)s ska vara true eller false."), field)
        return value is True

    def tables(self, field: str, most: int) -> Iterator["Fields"]:
        """Each table of a list, placed by its number and, if it has one, its name."""
        tables = self.unread.pop(field, [])
        if not (isinstance(tables, list) and all(isinstance(table, dict) for table in tables)):
            self.fault(_("fältet %(field)s ska vara en lista med tabeller."), field)
        elif len(tables) > most:
            self.fault(_("fältet %(field)s får ha högst %(most)s tabeller."), field, most=most)
        else:
            for number, table in enumerate(tables, 1):
                name = table.get("name")
                name = name.get(SWEDISH) if isinstance(name, dict) else name
                place = f"{field} {number}" + (f" ({name[:40]})" if isinstance(name, str) else "")
                fields = Fields(table, f"{self.place}, {place}", self.faults)
                yield fields
                fields.refuse_unread()
