"""One row as a scenario, with what is wrong with it."""

import re
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from app.i18n import _, current_language
from app.library.faults import Fault, faults
from app.library.scenario import ScenarioText
from app.spreadsheets.headers import FIELDS, LIST_FIELDS
from app.spreadsheets.layout import Layout
from app.spreadsheets.sheet import Cells
from app.spreadsheets.type_names import TypeNames
from app.text import fold, shorten

MAX_ID = 100
_MAX_UNKNOWN_IN_CELL = 5
_TOPIC_JOINT = re.compile(r"[,;\n]")
_FORMULA_ERROR = re.compile(r"#(?:[A-ZÅÄÖ/0]{3,14}[!?]|N/A)|(?:Err|Fel):5\d\d")
_PROSE_FIELDS = [name for name in FIELDS if name not in (*LIST_FIELDS, "id")]


class CellFault(NamedTuple):
    column: str  # its label, or "" if the fault is the whole row's
    field: str
    message: str


@dataclass
class Row:
    sheet: int
    number: int
    id: str
    content: ScenarioText
    given: frozenset[str]  # the fields that the file has a say in
    faults: list[CellFault] = field(default_factory=list)
    unknown_types: list[str] = field(default_factory=list)
    typed: dict[str, str] = field(default_factory=dict)  # what `content` was read from
    doubtful: bool = False  # a cell could not be read, though the rest may be all there is


class RowReader:
    def __init__(self, sheet: int, layout: Layout, types: TypeNames, mapped: dict[str, str]):
        self._sheet, self._types, self._mapped = sheet, types, mapped
        self._columns = [(c, c.field, c.type_key) for c in layout.columns if c.role]
        self._given = layout.fields
        self._labels = {column.field: column.label for column in reversed(layout.columns)}
        # A sheet says the same few things thousands of times.
        self._split, self._mark = cache(types.split), cache(types.mark)
        self._suggest, self._name = cache(types.suggest), cache(types.unmistakable_name)

    def fields(self, cells: Cells) -> tuple[dict[str, str], list[CellFault]]:
        """The row's filled fields, with marks in a type's own column spelt out as its name."""
        fields: dict[str, str] = {}
        found = []
        for column, name, key in self._columns:
            text = cells.get(column.number, "")
            if _FORMULA_ERROR.fullmatch(text):
                message = _("Cellen har en formel som inte ger någon text (%(value)s).")
                found.append(CellFault(column.label, name, message % {"value": text}))
                continue
            if text and key:
                mark = self._mark(text, key)
                if mark is None:
                    message = _("Markera med x, eller lämna cellen tom. Nu står det ”%(value)s”.")
                    found.append(CellFault(column.label, name, message % {"value": shorten(text)}))
                name = "accepted" if mark == "also" else name
                text = self._name(key) if mark in ("yes", "also") else ""
            if text:
                fields[name] = f"{fields[name]}\n{text}" if name in fields else text
        return fields, found

    def row(self, number: int, fields: dict[str, str], found: list[CellFault]) -> Row:
        required, unknown_required = self._keys(fields.get("required", ""))
        accepted, unknown_accepted = self._keys(fields.get("accepted", ""))
        content = ScenarioText(
            required=self._types.in_order(required),
            accepted=self._types.in_order(accepted - required),
            topics=split_topics(fields.get("topics", "")),
            **{name: fields.get(name, "") for name in _PROSE_FIELDS},
        )
        doubtful = bool(found)
        found = found + [self._unknown("required", word) for word in unknown_required]
        found += [self._unknown("accepted", word) for word in unknown_accepted]
        explained = {fault.field for fault in found}
        others = [f for f in faults(content, self._types.in_use) if f.field not in explained]
        if len(fields.get("id", "")) > MAX_ID:
            others.append(Fault("id", _("Ett id får ha högst %(most)s tecken.") % {"most": MAX_ID}))
        found += [self.fault(*fault) for fault in others]
        unknown = unknown_required + unknown_accepted
        given = self._given if fields.keys() <= self._given else self._given | fields.keys()
        key = fields.get("id", "")
        return Row(self._sheet, number, key, content, given, found, unknown, fields, doubtful)

    def fault(self, field: str, message: str) -> CellFault:
        return CellFault(self._labels.get(field, ""), field, message)

    def _keys(self, cell: str) -> tuple[set[str], list[str]]:
        known, others = self._split(cell)
        keys, unknown = set(known), []
        for word in map(shorten, others):
            meaning = self._mapped.get(fold(word))
            if meaning and meaning in self._types.names:
                keys.add(meaning)
            elif meaning != "":
                unknown.append(word)
        return keys, unknown[:_MAX_UNKNOWN_IN_CELL]

    def _unknown(self, field: str, word: str) -> CellFault:
        if close := self._suggest(word):
            message, keys = _("”%(word)s” är ingen våldstyp. Menar du %(types)s?"), [close]
        else:
            message = _("”%(word)s” är ingen våldstyp. Välj bland: %(types)s.")
            keys = self._types.in_use
        names = ", ".join(self._types.name(key, current_language()).lower() for key in keys)
        return self.fault(field, message % {"word": word, "types": names})


def split_topics(cell: str) -> tuple[str, ...]:
    topics: dict[str, str] = {}
    for part in _TOPIC_JOINT.split(cell):
        if topic := part.strip():
            topics.setdefault(topic.casefold(), topic)
    return tuple(topic for topic in topics.values() if topic not in ("-", "–"))


def as_fields(key: str, content: ScenarioText, types: TypeNames, language: str) -> dict[str, str]:
    """The cells that would be read as this scenario."""

    def names(keys: tuple[str, ...]) -> str:
        return ", ".join(types.unmistakable_name(each, language) for each in keys)

    return {name: getattr(content, name) for name in _PROSE_FIELDS} | {
        "id": key,
        "required": names(content.required),
        "accepted": names(content.accepted),
        "topics": ", ".join(content.topics),
    }
