"""The preview of an import: what its page lists, and what its form changes."""

import hashlib
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from starlette.datastructures import FormData

from app.imports.destination import NEW_SET, ImportOptions, as_name
from app.imports.diff import Outcome, RowDiff, SetDiff
from app.imports.importing import Import
from app.spreadsheets.headers import FIELDS
from app.spreadsheets.layout import SheetOptions, roles
from app.spreadsheets.parsing import ParsedSheet
from app.spreadsheets.rows import Row
from app.spreadsheets.type_names import TypeNames
from app.text import clean, fold
from app.web.paging import find_page

PAGE_SIZE = 20
_MAX_WORDS = 30
SECTIONS: dict[str, tuple[Outcome, ...]] = {
    "faulty": ("faulty",),
    "changed": ("changed",),
    "added": ("added",),
    "alone": ("unchanged", "removed"),
}


@dataclass(frozen=True)
class Section:
    name: str
    rows: list[RowDiff]  # of this page
    total: int
    page: int
    pages: int


class UnknownWord(NamedTuple):
    folded: str
    written: str
    rows: int
    suggestion: str | None


def sections(opened: Import, diffs: list[SetDiff], pages: Mapping[str, str]) -> dict[str, Section]:
    lists = {
        name: [entry for diff in diffs for entry in diff.having(*outcomes)]
        for name, outcomes in SECTIONS.items()
    }
    lists["alone"].sort(key=lambda entry: entry.outcome != "removed")  # the surprises first
    left_out = (row for sheet in opened.parsed.picked for row in sheet.left_out)
    lists["left_out"] = [RowDiff(row, "unchanged", row.content) for row in left_out]
    return {name: _section(name, rows, pages.get(name, "")) for name, rows in lists.items()}


def _section(name: str, rows: list[RowDiff], wanted: str) -> Section:
    page = find_page(int(wanted[:6]) if wanted.isdecimal() else 1, len(rows), PAGE_SIZE)
    return Section(name, rows[page.rows], len(rows), page.number, page.last)


def unknown_words(opened: Import) -> list[UnknownWord]:
    """The commonest words that name no type, then those that the admin has already explained."""
    written = Counter(word for row in opened.parsed.rows for word in row.unknown_types)
    words: dict[str, UnknownWord] = {}
    for word, rows in written.most_common(_MAX_WORDS):
        seen = words.get(fold(word), UnknownWord(fold(word), word, 0, opened.types.suggest(word)))
        words[seen.folded] = seen._replace(rows=seen.rows + rows)
    for folded, spelling in opened.options.spellings.items():
        words.setdefault(folded, UnknownWord(folded, spelling, 0, None))
    return list(words.values())


def fingerprint(diffs: list[SetDiff]) -> str:
    """The form carries it, so that nothing is stored that the admin has not been shown."""
    digest = hashlib.sha256()
    for diff in diffs:
        digest.update(repr(diff.into and diff.into.id).encode())
        for entry in diff.having("added", "changed"):
            digest.update(repr((entry.content, entry.stored)).encode())
    return digest.hexdigest()


PER_SHEET = "sheets"
NO_TYPE = "-"


class PreviewForm:
    """A field that the page did not have leaves its wish as it was."""

    def __init__(self, form: FormData) -> None:
        self._form = form

    def text(self, name: str) -> str | None:
        value = self._form.get(name)
        return clean(value) if isinstance(value, str) else None

    def number(self, name: str) -> int | None:
        value = self.text(name) or ""
        return int(value) if value.isdecimal() and len(value) < 10 else None

    def options(self, shown: Import) -> ImportOptions:
        options = shown.options.model_copy(deep=True)
        options.publish = "publish" in self._form
        self._destination(options)
        self._types(options, shown)
        for sheet in shown.parsed.sheets:
            chosen = options.of(sheet.index)
            picked = str(sheet.index) in self._form.getlist("sheets")
            if "sheets-shown" in self._form and picked != sheet.picked:
                chosen.picked = picked
            self._columns(chosen, sheet, shown.types)
            for row in (*sheet.rows, *sheet.left_out):
                if f"shown-{row.sheet}-{row.number}" in self._form:
                    self._row(chosen, row, shown.types)
        return options

    def _destination(self, options: ImportOptions) -> None:
        into, name = self.text("into"), as_name(self.text("name") or "")
        renamed = bool(name) and name != self.text("name-shown")
        if into != self.text("into-shown"):
            options.set_per_sheet, options.set_id = into == PER_SHEET, self.number("into")
        elif renamed:
            options.set_per_sheet, options.set_id = False, NEW_SET
        elif shown_set := self.number("into"):
            options.set_id = shown_set  # a guess until now, which leaving rows out could change
        if renamed:
            options.name = name

    def _types(self, options: ImportOptions, shown: Import) -> None:
        for word in unknown_words(shown):
            meaning = self.text(f"type-{word.folded}")
            if meaning in (*shown.types.names, NO_TYPE):
                options.types[word.folded] = "" if meaning == NO_TYPE else str(meaning)
                options.spellings[word.folded] = word.written

    def _columns(self, chosen: SheetOptions, sheet: ParsedSheet, types: TypeNames) -> None:
        header_row = self.number(f"header-{sheet.index}")
        if header_row not in (None, sheet.layout.header.row):
            chosen.header_row = header_row
        for column in sheet.layout.columns:
            role = self.text(f"column-{sheet.index}-{column.number}")
            if role is not None and role != column.role and role in roles(types):
                chosen.columns[column.number] = role

    def _row(self, chosen: SheetOptions, row: Row, types: TypeNames) -> None:
        place = f"{row.sheet}-{row.number}"
        fate = self.text(f"fate-{place}")
        chosen.left_out.discard(row.number)
        if fate == "left_out":
            chosen.left_out.add(row.number)
        elif fate == "apart":
            chosen.kept_apart.add(row.number)
        elif fate == "update":
            chosen.kept_apart.discard(row.number)
        changes = {}
        for field in set(FIELDS).intersection(self._form.getlist(f"shown-{place}")):
            if field in ("required", "accepted"):
                ticked = types.in_order(list(map(str, self._form.getlist(f"{field}-{place}"))))
                if ticked != getattr(row.content, field) or field not in row.given:
                    changes[field] = "\n".join(map(types.unmistakable_name, ticked))
            elif (typed := self.text(f"{field}-{place}") or "") != row.typed.get(field, ""):
                changes[field] = typed
        if changes or f"approve-{place}" in self._form:
            chosen.mended[row.number] = row.typed | changes
