"""The preview of an import: what its page lists, and what its form changes."""

import hashlib
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from starlette.datastructures import FormData

from app.i18n import current_language
from app.imports.changes import RowDiff
from app.imports.destination import as_name
from app.imports.diff import SetDiff
from app.imports.importing import Import, changed_details
from app.imports.options import NEW_SET, ImportOptions
from app.imports.stored import Stored
from app.spreadsheets.headers import field_labels
from app.spreadsheets.layout import SheetOptions, roles
from app.spreadsheets.parsing import ParsedSheet
from app.spreadsheets.rows import as_fields
from app.spreadsheets.type_names import TypeNames, spelling
from app.text import clean
from app.web.paging import find_page

PAGE_SIZE = 20
SECTIONS = ("faulty", "misspelt", "asked", "changed", "older", "added", "alone", "left_out")
PER_SHEET = "sheets"
NO_TYPE = "-"
_MAX_WORDS = 30


@dataclass(frozen=True)
class Section:
    name: str
    rows: list[RowDiff]  # of this page
    total: int
    page: int
    pages: int


class UnknownWord(NamedTuple):
    spelling: str
    written: str
    rows: int
    suggestion: str | None


@dataclass(frozen=True)
class Preview:
    opened: Import
    diffs: list[SetDiff]

    def sections(self, pages: Mapping[str, str]) -> dict[str, Section]:
        """Long lists are shown a page at a time."""
        lists: dict[str, list[RowDiff]] = {name: [] for name in SECTIONS}
        for diff in self.diffs:
            for entry in diff.entries:
                lists[_section_of(entry)].append(entry)
        lists["alone"].sort(key=lambda entry: entry.outcome != "removed")  # the surprises first
        left_out = (row for sheet in self.opened.parsed.picked for row in sheet.left_out)
        lists["left_out"] = [RowDiff(row, "unchanged", row.content) for row in left_out]
        return {name: _section(name, rows, pages.get(name, "")) for name, rows in lists.items()}

    def labels(self, entry: RowDiff) -> dict[str, str]:
        return field_labels(sorted({*entry.translations, *self.sheet_of(entry).layout.languages}))

    def sheet_of(self, entry: RowDiff) -> ParsedSheet:
        return self.opened.parsed.sheets[entry.row.sheet]

    def fields(self, version: RowDiff | Stored) -> dict[str, str]:
        """Every field in words: of a row as it will be stored, or of a scenario as it is."""
        key = version.row.id if isinstance(version, RowDiff) else version.key
        texts = {language: each.texts for language, each in version.translations.items()}
        return as_fields(key, version.content, texts, self.opened.types, current_language())

    @property
    def fingerprint(self) -> str:
        """A checksum of the preview, posted with the form so that nothing unseen is stored."""
        digest = hashlib.sha256()
        for diff in self.diffs:
            if into := diff.into:
                replaced = sorted(changed_details(into, self.opened.file.details))
                digest.update(repr([into.id, *(getattr(into, name) for name in replaced)]).encode())
            for entry in diff.entries:
                if entry.outcome in ("added", "changed"):
                    digest.update(entry.checksum.encode())
        return digest.hexdigest()


def _section_of(entry: RowDiff) -> str:
    if entry.outcome == "unchanged" and entry.older_fields:
        return "older"
    if entry.outcome == "changed" and entry.questions:
        return "asked"
    if entry.outcome in ("unchanged", "removed"):
        return "alone"
    # A row whose only faults are unknown words waits for the one question about each word.
    if entry.outcome == "faulty" and len(entry.row.faults) == len(entry.row.unknown_types):
        return "misspelt"
    return entry.outcome


def _section(name: str, rows: list[RowDiff], wanted: str) -> Section:
    page = find_page(int(wanted[:6]) if wanted.isdecimal() else 1, len(rows), PAGE_SIZE)
    return Section(name, rows[page.rows], len(rows), page.number, page.last)


def unknown_words(opened: Import) -> list[UnknownWord]:
    """The commonest words that name no type, then those that the admin has already explained."""
    written = Counter(word for row in opened.parsed.rows for word in row.unknown_types)
    words: dict[str, UnknownWord] = {}
    for word, rows in written.most_common(_MAX_WORDS):
        key = spelling(word)
        seen = words.get(key, UnknownWord(key, word, 0, opened.types.suggest(word)))
        words[key] = seen._replace(rows=seen.rows + rows)
    for key, word in opened.options.spellings.items():
        words.setdefault(key, UnknownWord(key, word, 0, None))
    return list(words.values())


class PreviewForm:
    """Only what the admin changed becomes an option. What the page lacked stays as it was."""

    def __init__(self, form: FormData) -> None:
        self._form = form

    def text(self, name: str) -> str | None:
        value = self._form.get(name)
        return clean(value) if isinstance(value, str) else None

    def number(self, name: str) -> int | None:
        return _number(self.text(name) or "")

    @property
    def fields(self) -> list[tuple[str, str]]:
        """The fields without `once`, so that they can be posted as a new submission."""
        return [(name, str(value)) for name, value in self._form.multi_items() if name != "once"]

    @property
    def typed(self) -> list[str]:
        """The texts that were typed into its rows."""
        return [
            text
            for name in self._form
            if not name.startswith(("required", "accepted"))
            and self.text(f"was-{name}") not in (None, text := self.text(name) or "")
        ]

    def options(self, shown: Import) -> ImportOptions:
        """`shown` is the file with the options that the form's page had."""
        options = shown.options.model_copy(deep=True)
        options.publish = "publish" in self._form
        self._destination(options)
        self._types(options, shown)
        for sheet in shown.parsed.sheets:
            chosen = options.of(sheet.index)
            picked = str(sheet.index) in self._form.getlist("sheets")
            if "sheets-shown" in self._form and picked != sheet.picked:
                chosen.picked = picked
            self._layout(chosen, sheet, shown.types)
            for row in (*sheet.rows, *sheet.left_out):
                if f"shown-{row.sheet}-{row.number}" in self._form:
                    self._fate(chosen, sheet, row.number)
                    self._mends(chosen, sheet, row.number, shown.types)
        return options

    def _destination(self, options: ImportOptions) -> None:
        into, name = self.text("into"), as_name(self.text("name") or "")
        renamed = bool(name) and name != self.text("name-shown")
        if into != self.text("into-shown"):
            options.set_per_sheet, options.set_id = into == PER_SHEET, self.number("into")
        elif renamed:
            options.set_per_sheet, options.set_id = False, NEW_SET
        elif shown_set := self.number("into"):
            options.set_id = shown_set  # guessing again with fewer rows could pick another set
        if renamed:
            options.name = name

    def _types(self, options: ImportOptions, shown: Import) -> None:
        for word in unknown_words(shown):
            meaning = self.text(f"type-{word.spelling}")
            if meaning in (*shown.types.names, NO_TYPE):
                options.types[word.spelling] = "" if meaning == NO_TYPE else str(meaning)
                options.spellings[word.spelling] = word.written

    def _layout(self, chosen: SheetOptions, sheet: ParsedSheet, types: TypeNames) -> None:
        header_row = self.number(f"header-{sheet.index}")
        if header_row not in (None, sheet.layout.header.row):
            chosen.header_row = header_row
        if paragraphs := self.text(f"paragraphs-{sheet.index}"):
            chosen.paragraphs = paragraphs == "yes"
        allowed = roles(types, sheet.layout.languages)
        for column in sheet.layout.columns:
            role = self.text(f"column-{sheet.index}-{column.number}")
            if role is not None and role != column.role and role in allowed:
                chosen.columns[column.number] = role

    def _fate(self, chosen: SheetOptions, sheet: ParsedSheet, row: int) -> None:
        fate = self.text(f"fate-{sheet.index}-{row}")
        chosen.left_out.discard(row)
        if fate == "left_out":
            chosen.left_out.add(row)
        elif fate == "apart":
            chosen.kept_apart.add(row)
        elif fate == "update":
            chosen.kept_apart.discard(row)
        if "choices" in self._form.getlist(f"shown-{sheet.index}-{row}"):
            chosen.older.discard(row)
            chosen.yes.pop(row, None)
            if f"older-{sheet.index}-{row}" in self._form:
                chosen.older.add(row)
            if yes := self.text(f"yes-{sheet.index}-{row}"):
                chosen.yes[row] = yes

    def _mends(self, chosen: SheetOptions, sheet: ParsedSheet, row: int, types: TypeNames) -> None:
        """Records the fields that the admin corrected in a row.

        Each is compared with what the page showed, which may have come from the set and not the
        file.
        """
        place = f"{sheet.index}-{row}"
        shown = self._form.getlist(f"shown-{place}")
        for field in filter(shown.__contains__, field_labels(sheet.layout.languages)):
            name = f"{field}-{place}"
            value = text = self.text(name) or ""
            if field in ("required", "accepted"):
                ticked = types.in_order(list(map(str, self._form.getlist(name))))
                value, text = " ".join(ticked), "\n".join(map(types.unmistakable_name, ticked))
            if value != self.text(f"was-{name}") or f"approve-{place}" in self._form:
                chosen.mend(row, field, text, sheet.layout.sources(field))


def _number(text: str) -> int | None:
    return int(text) if text.isdecimal() and len(text) < 10 else None
