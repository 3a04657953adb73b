"""A file's sheets as scenarios: which sheets and rows are read, and which are skipped."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from app.i18n import _
from app.spreadsheets.layout import Layout, ReadOptions, find_layout
from app.spreadsheets.rows import CellFault, Row, RowReader
from app.spreadsheets.sheet import MAX_SCENARIOS, Budget, Cells, Sheet, UnreadableError
from app.spreadsheets.type_names import TypeNames
from app.text import clean, fold, shorten, wording

_TOTALS = ("summa", "totalt", "total", "antal")


@dataclass
class ParsedSheet:
    index: int
    name: str
    layout: Layout
    picked: bool = False
    overlooked: bool = False  # it may hold scenarios, under headers that we do not know
    rows: list[Row] = field(default_factory=list)
    left_out: list[Row] = field(default_factory=list)
    skipped: list[int] = field(default_factory=list)  # headings, notes and repeats
    faults: list[str] = field(default_factory=list)  # of the whole sheet, which then has no rows


def read_rows(
    sheet: Sheet, parsed: ParsedSheet, types: TypeNames, options: ReadOptions, rows_left: int
) -> None:
    """Fills `parsed` in. `rows_left` is how many more scenarios the file may have."""
    layout, chosen = parsed.layout, options.of(parsed.index)
    reader = RowReader(parsed.index, layout, types, options.types)
    banners, used = banner_rows(sheet, layout), {c.number for c in layout.columns if c.role}
    for number, cells in body_rows(sheet, layout).items():
        fields, found = reader.fields(cells)
        found += _broken_line(sheet, number, cells, layout)
        if number in chosen.mended:
            fields, found = chosen.mended[number], []
        elif number in banners or _is_header_or_total(cells, layout):
            parsed.skipped.append(number)
            continue
        elif not found and fields.keys() <= {"id"} and " " not in fields.get("id", ""):
            # Numbered in advance, or with empty tick boxes only.
            if any(not cell.isdigit() for at, cell in cells.items() if at not in used):
                parsed.skipped.append(number)
            continue
        row = reader.row(number, fields, found)
        (parsed.left_out if number in chosen.left_out else parsed.rows).append(row)
        if len(parsed.rows) > rows_left:
            message = _("Filen har fler än %(most)s scenarier. Dela upp den i flera filer.")
            raise UnreadableError(message % {"most": MAX_SCENARIOS})
    _find_repeats(parsed, reader)


def _is_header_or_total(cells: Cells, layout: Layout) -> bool:
    [column] = layout.holding("text")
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


def _find_repeats(parsed: ParsedSheet, reader: RowReader) -> None:
    """An exact repeat is passed over. Two rows that disagree about one scenario are a fault."""
    by_id: dict[str, Row] = {}
    by_text: dict[str, Row] = {}
    kept = []
    for row in parsed.rows:
        same_id = by_id.setdefault(row.id, row) if row.id else row
        same_text = by_text.setdefault(wording(row.content.text), row) if row.content.text else row
        earlier = same_id if row.id else same_text
        if earlier is not row and earlier.content == row.content and not row.faults:
            parsed.skipped.append(row.number)
            continue
        if earlier is not row:
            message = (
                _("Rad %(row)s har samma id.")
                if row.id
                else _("Rad %(row)s har samma scenario, men med andra uppgifter.")
            )
            field_name = "id" if row.id else "text"
            row.faults.append(reader.fault(field_name, message % {"row": earlier.number}))
        kept.append(row)
    parsed.rows = kept
    parsed.skipped.sort()


_ABOUT_THE_FILE = re.compile(r"(instruktion|instruction|exempel|example|las mig|read ?me)\w*")


@dataclass(frozen=True)
class ParsedFile:
    sheets: list[ParsedSheet]

    @property
    def picked(self) -> list[ParsedSheet]:
        return [sheet for sheet in self.sheets if sheet.picked]

    @property
    def rows(self) -> list[Row]:
        return [row for sheet in self.picked for row in sheet.rows]

    def faults(self) -> Iterator[str]:
        """Everything that stops the import, each with its place in the file."""
        for sheet in self.picked:
            yield from (self._in(sheet.index, fault) for fault in sheet.faults)
            for row in sheet.rows:
                yield from (f"{self.place(row, f.column)}: {f.message}" for f in row.faults)
        if not self.rows and not any(sheet.faults for sheet in self.picked):
            yield _("Det finns inga scenarier att importera.")

    def notes(self, *, unpicked: bool = True) -> Iterator[str]:
        """What the file holds that is not imported."""
        for sheet in self.sheets if unpicked else self.picked:
            if not sheet.picked:
                yield _("Bladet ”%(name)s” läses inte.") % {"name": sheet.name}
                continue
            if ignored := ", ".join(column.label for column in sheet.layout.ignored):
                note = _("Kolumner som inte läses: %(columns)s.") % {"columns": ignored}
                yield self._in(sheet.index, note)
            if sheet.skipped:
                note = _("Rader som inte läses (rubriker, anteckningar, dubbletter): %(rows)s.")
                rows = shorten(", ".join(map(str, sheet.skipped)), 200)
                yield self._in(sheet.index, note % {"rows": rows})

    def place(self, row: Row, column: str = "") -> str:
        place = _("Rad %(row)s, kolumn %(column)s") if column else _("Rad %(row)s")
        return self._in(row.sheet, place % {"row": row.number, "column": column})

    def _in(self, sheet: int, text: str) -> str:
        return f"{self.sheets[sheet].name} – {text}" if len(self.sheets) > 1 else text


def read(sheets: list[Sheet], types: TypeNames, options: ReadOptions) -> ParsedFile:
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
        parsed.overlooked = not parsed.picked and _may_hold_scenarios(sheet, parsed)
        if parsed.picked and not parsed.faults:
            try:
                read_rows(sheet, parsed, types, options, rows_left)
            except UnreadableError as error:  # the admin may yet pick other sheets
                parsed.rows, parsed.faults = [], [str(error)]
            rows_left -= len(parsed.rows)
    return ParsedFile(parsed_sheets)


def _may_hold_scenarios(sheet: Sheet, parsed: ParsedSheet) -> bool:
    filled = sum(bool(column.sample) for column in parsed.layout.columns)
    set_aside = sheet.hidden or _ABOUT_THE_FILE.fullmatch(fold(sheet.name))
    return bool(parsed.faults) and filled > 1 and not set_aside


def _likely_sheets(sheets: list[Sheet], parsed_sheets: list[ParsedSheet]) -> set[int]:
    """Instructions and hidden lists are passed by, unless they are all there is."""

    def promise(parsed: ParsedSheet) -> tuple[bool, ...]:
        layout = parsed.layout
        filled = any(column.sample for column in layout.columns if column.role)
        return (
            filled and {"text", "required"} <= layout.fields,
            not sheets[parsed.index].hidden,
            not _ABOUT_THE_FILE.fullmatch(fold(parsed.name)),
        )

    best = max(map(promise, parsed_sheets), default=())
    likely = [parsed.index for parsed in parsed_sheets if promise(parsed) == best]
    if best and not best[0]:
        return {max(likely, key=lambda index: sum(map(len, sheets[index].rows.values())))}
    return set(likely)


def body_rows(sheet: Sheet, layout: Layout) -> dict[int, Cells]:
    rows = {
        row: cells
        for row in sorted(sheet.rows)
        if row > layout.header.last_row
        and (cells := {at: text for at, cell in sheet.rows[row].items() if (text := clean(cell))})
    }
    numbers, budget = list(rows), Budget()
    text_columns = {column.number for column in layout.holding("text")}
    continued: dict[int, int] = {}
    shared = defaultdict[int, Cells](dict)
    for merge in sheet.merges:
        if cell := rows.get(merge.top, {}).get(merge.left):
            below = numbers[bisect_right(numbers, merge.top) : bisect_right(numbers, merge.bottom)]
            budget.spend(len(below), len(below) * len(cell))
            for row in below:
                shared[row][merge.left] = cell
                if merge.left in text_columns:
                    continued[row] = merge.top
    for row in numbers:
        if row not in continued:
            rows[row] = shared.get(row, {}) | rows[row]
        elif continued[row] in rows:
            _append(rows[continued[row]], rows.pop(row), budget)
    return rows


def _append(first: Cells, continuation: Cells, budget: Budget) -> None:
    """A scenario that is merged over several rows has, say, one type of violence on each."""
    for column, cell in continuation.items():
        if cell != first.get(column):
            first[column] = f"{first[column]}\n{cell}" if column in first else cell
            budget.spend(0, len(first[column]))


def banner_rows(sheet: Sheet, layout: Layout) -> set[int]:
    """Rows with one cell merged across both required columns, such as a heading "Rasten"."""
    needed = [c.number for c in layout.holding("text")[:1] + layout.holding("required")[:1]]
    return {
        merge.top
        for merge in sheet.merges
        if len(sheet.rows.get(merge.top, ())) == 1
        and all(merge.left <= column <= merge.right for column in needed)
    }
