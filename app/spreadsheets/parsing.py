"""A file's sheets as scenarios: which sheets and rows are read, and which are skipped."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from app.i18n import _
from app.spreadsheets.headers import field_of
from app.spreadsheets.layout import Layout, ReadOptions, SheetOptions, find_layout, no_types_column
from app.spreadsheets.rows import CellFault, Row, RowReader, merge_repeats, on_sheet
from app.spreadsheets.sheet import (
    MAX_SCENARIOS,
    Budget,
    Cells,
    Sheet,
    UnreadableError,
    column_letter,
)
from app.spreadsheets.type_names import TypeNames
from app.text import clean, fold, shorten

_MOST_LISTED = 20
_TOTALS = ("summa", "totalt", "total", "antal")
_ABOUT_THE_FILE = re.compile(r"(instruktion|instruction|exempel|example|las mig|read ?me)\w*")


@dataclass
class ParsedSheet:
    index: int
    name: str
    layout: Layout
    picked: bool = False
    overlooked: bool = False  # not picked, but it may hold scenarios under unknown headers
    rows: list[Row] = field(default_factory=list)
    left_out: list[Row] = field(default_factory=list)
    skipped: list[int] = field(default_factory=list)  # headings, notes and repeats
    sharing_types: dict[int, bool] = field(default_factory=dict)  # to whether each is a paragraph
    reformatted: list[str] = field(default_factory=list)  # cells, such as "C2"
    faults: list[str] = field(default_factory=list)  # of the whole sheet, which then has no rows

    @property
    def has_scenarios(self) -> bool:
        filled = any(column.sample for column in self.layout.columns if column.role)
        return filled and (
            {"text", "required"} <= self.layout.fields or self.layout.only_translates
        )

    def notes(self) -> Iterator[str]:
        if not self.layout.header.names:
            yield _("Det finns inga rubriker, så varje rad läses som ett scenario.")
        elif "required" not in self.layout.fields and not (
            self.faults or self.layout.only_translates
        ):
            yield no_types_column()
        if ignored := ", ".join(column.label for column in self.layout.ignored):
            yield _("Kolumner som inte läses: %(columns)s.") % {"columns": ignored}
        if self.skipped:
            note = _("Rader som inte läses (rubriker, anteckningar, dubbletter): %(rows)s.")
            yield note % {"rows": listed(sorted(self.skipped))}
        if joined := [row for row, is_paragraph in self.sharing_types.items() if is_paragraph]:
            note = _("Rader som läses som ett nytt stycke i scenariot ovanför: %(rows)s.")
            yield note % {"rows": listed(joined)}
        if apart := [row for row, is_paragraph in self.sharing_types.items() if not is_paragraph]:
            note = _(
                "Rader som delar våldstyper med raden ovanför, men läses som egna scenarier: "
                "%(rows)s."
            )
            yield note % {"rows": listed(apart)}
        unknown = (r.typed.get("place", "") for r in self.rows if not r.content.place)
        if places := [shorten(place) for place in dict.fromkeys(unknown) if fold(place)]:
            note = _(
                "Platser som inte finns under ”Spelets delar” får den neutrala bilden: %(places)s."
            )
            yield note % {"places": listed(places)}
        if self.reformatted:
            note = _("Celler med datum eller tal, som kan se annorlunda ut här: %(cells)s.")
            yield note % {"cells": listed(self.reformatted)}


@dataclass(frozen=True)
class ParsedFile:
    sheets: list[ParsedSheet]

    @property
    def picked(self) -> list[ParsedSheet]:
        return [sheet for sheet in self.sheets if sheet.picked]

    @property
    def rows(self) -> list[Row]:
        return [row for sheet in self.picked for row in sheet.rows]

    def faults(self, rows: list[Row] | None = None) -> Iterator[str]:
        """All that stops the import. `rows` are this file's, once compared with a set."""
        for sheet in self.picked:
            yield from (self._on(sheet, fault) for fault in sheet.faults)
        for row in self.rows if rows is None else rows:
            yield from (f"{row.place(fault.column)}: {fault.message}" for fault in row.faults)
        if not self.rows and not any(sheet.faults for sheet in self.picked):
            yield _("Det finns inga scenarier att importera.")

    def notes(self, *, unpicked: bool = True) -> Iterator[str]:
        """What is not imported, and what had to be guessed."""
        for sheet in self.sheets:
            if sheet.picked:
                yield from (self._on(sheet, note) for note in sheet.notes())
            elif unpicked:
                yield _("Bladet ”%(name)s” läses inte.") % {"name": sheet.name}

    def _on(self, sheet: ParsedSheet, text: str) -> str:
        return on_sheet(sheet.name if len(self.sheets) > 1 else "", text)


def listed(places: Iterable[object]) -> str:
    names = list(map(str, places))
    first, more = ", ".join(names[:_MOST_LISTED]), len(names) - _MOST_LISTED
    return _("%(first)s och %(more)s till") % {"first": first, "more": more} if more > 0 else first


def parse(sheets: list[Sheet], types: TypeNames, options: ReadOptions) -> ParsedFile:
    parsed_sheets = [
        ParsedSheet(index, sheet.name, find_layout(sheet, types, options.of(index)))
        for index, sheet in enumerate(sheets)
    ]
    likely = _likely_sheets(sheets, parsed_sheets)
    rows_left = MAX_SCENARIOS
    for sheet, parsed in zip(sheets, parsed_sheets, strict=True):
        chosen = options.of(parsed.index)
        parsed.picked = parsed.index in likely if chosen.picked is None else chosen.picked
        parsed.faults = list(parsed.layout.faults())
        parsed.overlooked = (
            not parsed.picked and parsed.index not in likely and _may_hold_scenarios(sheet, parsed)
        )
        if parsed.picked and not parsed.faults:
            name = sheet.name if len(sheets) > 1 else ""
            reader = RowReader(parsed.index, name, parsed.layout, types, options)
            try:
                _read_rows(sheet, parsed, reader, chosen, rows_left)
            except UnreadableError as error:  # the admin may yet pick other sheets
                parsed.rows, parsed.faults = [], [str(error)]
            rows_left -= len(parsed.rows)
    return ParsedFile(parsed_sheets)


def _likely_sheets(sheets: list[Sheet], parsed_sheets: list[ParsedSheet]) -> set[int]:
    """The sheets to read: not instructions or hidden lists, unless they are all there is."""

    def rank(parsed: ParsedSheet) -> tuple[bool, ...]:
        headed = any(field_of(column.header) for column in parsed.layout.holding("text"))
        return (
            parsed.has_scenarios,
            parsed.has_scenarios and headed,
            not sheets[parsed.index].hidden,
            not _ABOUT_THE_FILE.fullmatch(fold(parsed.name)),
        )

    best = max(map(rank, parsed_sheets), default=())
    likely = [parsed.index for parsed in parsed_sheets if rank(parsed) == best]
    if best and not best[0]:
        return {max(likely, key=lambda index: sum(map(len, sheets[index].rows.values())))}
    return set(likely)


def _may_hold_scenarios(sheet: Sheet, parsed: ParsedSheet) -> bool:
    if sheet.hidden or _ABOUT_THE_FILE.fullmatch(fold(sheet.name)):
        return False
    filled = [column for column in parsed.layout.columns if column.sample]
    return len(filled) > 1 or any(column.header and column.role for column in filled)


def _read_rows(
    sheet: Sheet, parsed: ParsedSheet, reader: RowReader, chosen: SheetOptions, rows_left: int
) -> None:
    """Fills `parsed` in. `rows_left` is how many more scenarios the file may have."""
    layout, mended = parsed.layout, chosen.mended_rows
    banners, used = _banner_rows(sheet, layout), {c.number for c in layout.columns if c.role}
    body, parsed.sharing_types = _body_rows(sheet, layout, chosen.paragraphs)
    parsed.reformatted = [
        f"{column_letter(column)}{row}" for row, column in sheet.reformatted if column in used
    ]
    for number, cells in body.items():
        fields, found = reader.fields(number, cells)
        if number not in mended:
            found += _broken_line(sheet, number, cells, layout)
            if number in banners or _is_header_or_total(cells, layout):
                parsed.skipped.append(number)
                continue
            if not found and fields.keys() <= {"id"} and " " not in fields.get("id", ""):
                # Skip a row that holds only a number or unticked boxes.
                if any(not cell.isdigit() for at, cell in cells.items() if at not in used):
                    parsed.skipped.append(number)
                continue
        row = reader.row(number, fields, found)
        (parsed.left_out if number in chosen.left_out else parsed.rows).append(row)
        if len(parsed.rows) > rows_left:
            message = _("Filen har fler än %(most)s scenarier. Dela upp den i flera filer.")
            raise UnreadableError(message % {"most": MAX_SCENARIOS})
    # Only the set can tell whether one text under two ids is one scenario, so those wait for it.
    with_ids = {row.identity for row in parsed.rows if row.id}
    parsed.rows, repeats = merge_repeats(list(_with_unique_ids(parsed.rows)), with_ids)
    parsed.skipped += [row.number for row in repeats]


def _with_unique_ids(rows: list[Row]) -> Iterator[Row]:
    first: dict[str, Row] = {}
    for row in rows:
        if row.id and first.setdefault(row.id, row).identity != row.identity:
            yield row.with_fault(
                "id", _("Rad %(row)s har samma id.") % {"row": first[row.id].number}
            )
        else:
            yield row


def _is_header_or_total(cells: Cells, layout: Layout) -> bool:
    [column] = layout.holding("text") or layout.holding("id")
    if cells.get(column.number, "").casefold() == column.header.casefold():
        return bool(column.header)
    first = cells[min(cells)].casefold().rstrip(":")
    return first in _TOTALS and sum(not cell.isdigit() for cell in cells.values()) == 1


def _broken_line(sheet: Sheet, number: int, cells: Cells, layout: Layout) -> list[CellFault]:
    """In a text file, a separator or a quotation mark out of place shifts or cuts the cells."""
    if number in sheet.misquoted:
        return [CellFault("", "", _("En text börjar med ett citattecken som aldrig avslutas."))]
    width = sheet.widths.get(layout.header.last_row)
    if width and max(cells) > max(width, *layout.header.names):
        message = _(
            "Raden har fler celler än det finns rubriker. Sätt citattecken runt text som "
            "innehåller komma eller semikolon."
        )
        return [CellFault("", "", message)]
    return []


def _body_rows(
    sheet: Sheet, layout: Layout, paragraphs: bool | None
) -> tuple[dict[int, Cells], dict[int, bool]]:
    """The rows below the headers, as a person sees them: a merged cell belongs to all its rows.

    Also each row that shares its types with the row above, and whether it was joined to that row.
    Excel pastes a table from Word with a row for each paragraph, and merges the cells beside them.
    """
    rows = {
        row: cells
        for row in sorted(sheet.rows)
        if row > layout.header.last_row
        and (cells := {at: text for at, cell in sheet.rows[row].items() if (text := clean(cell))})
    }
    numbers, budget = list(rows), Budget()
    fields = {column.number: column.field for column in layout.columns}
    shared = defaultdict[int, Cells](dict)
    tops = defaultdict[int, dict[str, int]](dict)  # the row that each merged field starts in
    for merge in sheet.merges:
        if cell := rows.get(merge.top, {}).get(merge.left):
            below = numbers[bisect_right(numbers, merge.top) : bisect_right(numbers, merge.bottom)]
            budget.spend(len(below), len(below) * len(cell))
            for row in below:
                shared[row][merge.left] = cell
                tops[row][fields.get(merge.left, "")] = merge.top
    sharing_types = {}
    for row in numbers:
        top = tops[row].get("text")
        if top is None and (types_top := tops[row].get("required")):
            one_name = types_top in (tops[row].get("title"), tops[row].get("id"))
            sharing_types[row] = one_name if paragraphs is None else paragraphs
            top = types_top if sharing_types[row] else None
        if top is not None and top in rows:
            _append(rows[top], rows.pop(row), budget)
        else:
            rows[row] = shared.get(row, {}) | rows[row]
    return rows, sharing_types


def _append(first: Cells, continuation: Cells, budget: Budget) -> None:
    for column, cell in continuation.items():
        if cell != first.get(column):
            first[column] = f"{first[column]}\n{cell}" if column in first else cell
            budget.spend(0, len(first[column]))


def _banner_rows(sheet: Sheet, layout: Layout) -> set[int]:
    """Rows with one cell merged across both required columns, such as a heading "Rasten"."""
    needed = [c.number for c in layout.holding("text")[:1] + layout.holding("required")[:1]]
    return {
        merge.top
        for merge in sheet.merges
        if len(needed) == 2
        and len(sheet.rows.get(merge.top, ())) == 1
        and all(merge.left <= column <= merge.right for column in needed)
    }
