"""A row as a scenario: its fields, its faults, and other rows that repeat it."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import NamedTuple

from app.i18n import _, current_language
from app.languages import find_language
from app.library.faults import MAX_TOPICS, Fault, faults
from app.library.scenario import TRANSLATED_FIELDS, ScenarioText
from app.library.terms import TERM_KEY
from app.library.topics import sounds_sensitive, split_topics
from app.library.translations import translation_faults
from app.spreadsheets.headers import ABOUT_TRANSLATIONS, LIST_FIELDS, only_translates, translated
from app.spreadsheets.layout import Layout, ReadOptions
from app.spreadsheets.letters import letter_fault
from app.spreadsheets.sheet import Cells
from app.spreadsheets.type_names import TypeNames, spelling
from app.text import shorten, wording

MAX_ID = 100
_MAX_UNKNOWN_IN_CELL = 5
_NOT_KEPT_AS_WRITTEN = ("required", "accepted", "place", *ABOUT_TRANSLATIONS)
_FORMULA_ERROR = re.compile(r"#(?:[A-ZÅÄÖ/0]{3,14}[!?]|N/A)|(?:Err|Fel):5\d\d")


class CellFault(NamedTuple):
    column: str  # its label, or "" if the fault is the whole row's
    field: str
    message: str
    of_letters: bool = False  # the fault is lost or garbled letters


@dataclass
class Row:
    sheet: int
    sheet_name: str  # empty if the file has only one
    number: int
    id: str
    content: ScenarioText
    translations: dict[str, dict[str, str]]  # by language, then by field; only filled cells
    given: frozenset[str]  # the fields that the file has columns for
    labels: Mapping[str, str]  # of each field's column
    typed: dict[str, str]  # what `content` was read from
    faults: list[CellFault] = field(default_factory=list)
    unknown_types: list[str] = field(default_factory=list)
    doubtful: bool = False  # a cell could not be read, though the rest may be all there is

    @property
    def identity(self) -> tuple[str, str]:
        return self.id, wording(self.content.text)

    @property
    def is_term(self) -> bool:
        return self.id.startswith(TERM_KEY)

    @property
    def only_translates(self) -> bool:
        return self.is_term or only_translates(self.given)

    def is_model_translated(self, language: str, *, otherwise: bool) -> bool:
        if "model_translated" not in self.given:
            return otherwise
        return language in map(find_language, split_cell(self.typed.get("model_translated", "")))

    def place(self, column: str = "") -> str:
        place = _("Rad %(row)s, kolumn %(column)s") if column else _("Rad %(row)s")
        return on_sheet(self.sheet_name, place % {"row": self.number, "column": column})

    def fault(self, field: str, message: str) -> CellFault:
        return CellFault(self.labels.get(field, ""), field, message)

    def with_fault(self, field: str, message: str) -> "Row":
        return replace(self, faults=[*self.faults, self.fault(field, message)])


def on_sheet(sheet_name: str, text: str) -> str:
    return f"{sheet_name} – {text}" if sheet_name else text


class RowReader:
    def __init__(
        self, sheet: int, sheet_name: str, layout: Layout, types: TypeNames, options: ReadOptions
    ) -> None:
        self._sheet, self._sheet_name, self._types = sheet, sheet_name, types
        self._options = options.of(sheet)
        self._meanings = {spelling(word): key for word, key in options.types.items()}
        self._columns = [(c, c.field, c.type_key) for c in layout.columns if c.role]
        self._given = layout.fields
        self._labels = {column.field: column.label for column in reversed(layout.columns)}
        # Cached, since a sheet repeats the same few values thousands of times.
        self._split, self._mark = cache(types.split), cache(types.mark)
        self._suggest, self._name = cache(types.suggest), cache(types.unmistakable_name)
        self._place = cache(types.places.find)

    def fields(self, number: int, cells: Cells) -> tuple[dict[str, str], list[CellFault]]:
        """The row's fields as mended, with marks in a type's own column spelt out as its name."""
        typed_here = self._options.cells.get(number, {})
        cells = cells | typed_here
        fields = dict(self._options.mended.get(number, {}))
        found = []
        for column, name, key in self._columns:
            if not (text := cells.get(column.number, "")):
                continue
            is_ticked = name == "topics" and sounds_sensitive(column.header)
            topic = column.header.casefold().strip(" ?:") if is_ticked else ""
            mark = self._mark(text, key) if key or topic else "yes"
            name = "accepted" if key and mark == "also" else name
            if mark == "no" or self._options.replaces(number, name, column.number):
                continue
            if _FORMULA_ERROR.fullmatch(text):
                message = _("Cellen har en formel som inte ger någon text (%(value)s).")
                found.append(CellFault(column.label, name, message % {"value": text}))
            elif mark is None:
                message = _("Markera med x, eller lämna cellen tom. Nu står det ”%(value)s”.")
                found.append(CellFault(column.label, name, message % {"value": shorten(text)}))
            else:
                text = self._name(key) if key else topic or text
                fields[name] = f"{fields[name]}\n{text}" if fields.get(name) else text
                is_kept = name not in _NOT_KEPT_AS_WRITTEN and column.number not in typed_here
                if is_kept and (fault := letter_fault(text)):
                    found.append(CellFault(column.label, name, fault, of_letters=True))
        return fields, found

    def row(self, number: int, fields: dict[str, str], unreadable: list[CellFault]) -> Row:
        required, unknown_required = self._keys(fields.get("required", ""))
        accepted, unknown_accepted = self._keys(fields.get("accepted", ""))
        row = Row(
            self._sheet,
            self._sheet_name,
            number,
            id=fields.get("id", ""),
            content=ScenarioText(
                required=self._types.in_order(required),
                accepted=self._types.in_order(accepted - required),
                topics=split_cell(fields.get("topics", "")),
                place=self._place(fields.get("place", "")),
                **{name: fields.get(name, "") for name in TRANSLATED_FIELDS},
            ),
            translations=_translations(fields),
            given=self._given if fields.keys() <= self._given else self._given.union(fields),
            labels=self._labels,
            typed=fields,
            unknown_types=unknown_required + unknown_accepted,
            doubtful=bool(unreadable),
        )
        row.faults += unreadable
        row.faults += [row.fault("required", self._unknown(word)) for word in unknown_required]
        row.faults += [row.fault("accepted", self._unknown(word)) for word in unknown_accepted]
        explained = {fault.field for fault in row.faults}
        row.faults += [row.fault(*f) for f in self._faults(row) if f.field not in explained]
        return row

    def _faults(self, row: Row) -> Iterator[Fault]:
        yield from faults(row.content, self._types.in_use)
        if len(row.id) > MAX_ID:
            yield Fault("id", _("Ett id får ha högst %(most)s tecken.") % {"most": MAX_ID})
        for language, texts in row.translations.items():
            for fault in translation_faults(texts):
                yield Fault(translated(fault.field, language), fault.message)

    def _keys(self, cell: str) -> tuple[set[str], list[str]]:
        known, others = self._split(cell)
        keys, unknown = set(known), []
        for word in map(shorten, others):
            meaning = self._meanings.get(spelling(word))
            if meaning and meaning in self._types.names:
                keys.add(meaning)
            elif meaning != "":
                unknown.append(word)
        return keys, unknown[:_MAX_UNKNOWN_IN_CELL]

    def _unknown(self, word: str) -> str:
        if close := self._suggest(word):
            message, keys = _("”%(word)s” är ingen våldstyp. Menar du %(types)s?"), [close]
        else:
            message = _("”%(word)s” är ingen våldstyp. Välj bland: %(types)s.")
            keys = self._types.in_use
        names = ", ".join(self._types.name(key, current_language()).lower() for key in keys)
        return message % {"word": word, "types": names}


def _translations(fields: dict[str, str]) -> dict[str, dict[str, str]]:
    translations: dict[str, dict[str, str]] = {}
    for key, text in fields.items():
        name, _at, language = key.partition("@")
        if language and text:
            translations.setdefault(language, {})[name] = text
    return translations


def split_cell(cell: str) -> tuple[str, ...]:
    """A dash is how people write "none"."""
    return tuple(topic for topic in split_topics(cell) if topic not in ("-", "–"))


def merge_repeats(
    rows: list[Row], distinct: Collection[tuple[str, str]]
) -> tuple[list[Row], list[Row]]:
    """One row for each text, and the repeats that were merged into them.

    A repeat that disagrees stays, with a fault. `distinct` has the identities that are scenarios
    of their own, even if they share a text.
    """
    identities = [row.identity for row in rows]
    ids = {text: key for key, text in reversed(identities) if (key, text) in distinct}
    kept: list[Row] = []
    repeats: list[Row] = []
    places: dict[tuple[str, str], int] = {}
    for row, (own_id, text) in zip(rows, identities, strict=True):
        key = own_id if (own_id, text) in distinct else ids.get(text, "")
        place = len(kept) if row.faults else places.setdefault((key, text), len(kept))
        if place == len(kept):
            kept.append(row)
        elif merged := _merged(kept[place], row):
            kept[place] = replace(merged, id=key or merged.id)
            repeats.append(row)
        else:
            message = _("%(place)s har samma scenario, men med andra uppgifter.")
            kept.append(row.with_fault("text", message % {"place": kept[place].place()}))
    return kept, repeats


def _merged(first: Row, repeat: Row) -> Row | None:
    """With the filled cells and the topics of both, or None if they disagree."""
    answers = {"required", "accepted"} & first.given & repeat.given
    texts = (first.typed.keys() & repeat.typed.keys()) - {"id", "text", *LIST_FIELDS}
    if any(getattr(first.content, name) != getattr(repeat.content, name) for name in answers):
        return None
    if any(first.typed[name] != repeat.typed[name] for name in texts):
        return None
    typed = repeat.typed | first.typed
    content = ScenarioText(
        required=first.content.required,
        accepted=first.content.accepted or repeat.content.accepted,
        topics=split_cell("\n".join(first.content.topics + repeat.content.topics)),
        place=first.content.place or repeat.content.place,
        **{name: typed.get(name, "") for name in TRANSLATED_FIELDS},
    )
    if len(content.topics) > MAX_TOPICS:
        return None
    return replace(
        first,
        id=first.id or repeat.id,
        content=content,
        translations=_translations(typed),
        given=first.given | repeat.given,
        typed=typed,
    )


def as_fields(
    key: str,
    content: ScenarioText,
    translations: Mapping[str, Mapping[str, str]],
    types: TypeNames,
    language: str,
) -> dict[str, str]:
    """The cells that would be read as this scenario. `language` is that of the types' names."""

    def names(keys: tuple[str, ...]) -> str:
        return ", ".join(types.unmistakable_name(each, language) for each in keys)

    return {
        "id": key,
        "required": names(content.required),
        "accepted": names(content.accepted),
        "topics": ", ".join(content.topics),
        "place": types.places.name(content.place, language),
        **{name: getattr(content, name) for name in TRANSLATED_FIELDS},
        **{
            translated(name, code): text
            for code, texts in translations.items()
            for name, text in texts.items()
        },
    }
