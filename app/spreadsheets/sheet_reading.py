"""One sheet's rows: which are scenarios, and which are only headings, notes or repeats."""

from dataclasses import dataclass, field

from app.i18n import _
from app.spreadsheets.body import banner_rows, body_rows
from app.spreadsheets.choices import Choices
from app.spreadsheets.layout import Layout
from app.spreadsheets.rows import CellFault, Row, RowReader
from app.spreadsheets.sheet import MAX_SCENARIOS, Cells, Sheet, UnreadableError
from app.spreadsheets.type_names import TypeNames
from app.text import wording

_TOTALS = ("summa", "totalt", "total", "antal")


@dataclass
class SheetReading:
    index: int
    name: str
    layout: Layout
    picked: bool = False
    overlooked: bool = False  # it may hold scenarios, under headers that we do not know
    rows: list[Row] = field(default_factory=list)
    left_out: list[Row] = field(default_factory=list)
    passed_over: list[int] = field(default_factory=list)  # headings, notes and repeats
    faults: list[str] = field(default_factory=list)  # of the whole sheet, which then has no rows


def read_rows(
    sheet: Sheet, reading: SheetReading, types: TypeNames, choices: Choices, room: int
) -> None:
    """Fills `reading` in. `room` is how many more scenarios the file may have."""
    layout, chosen = reading.layout, choices.of(reading.index)
    reader = RowReader(reading.index, layout, types, choices.types)
    banners, used = banner_rows(sheet, layout), {c.number for c in layout.columns if c.role}
    for number, cells in body_rows(sheet, layout).items():
        fields, found = reader.fields(cells)
        found += _broken_line(sheet, number, cells, layout)
        if number in chosen.mended:
            fields, found = chosen.mended[number], []
        elif number in banners or _is_header_or_total(cells, layout):
            reading.passed_over.append(number)
            continue
        elif not found and fields.keys() <= {"id"} and " " not in fields.get("id", ""):
            # Numbered in advance, or with empty tick boxes only.
            if any(not cell.isdigit() for at, cell in cells.items() if at not in used):
                reading.passed_over.append(number)
            continue
        row = reader.row(number, fields, found)
        (reading.left_out if number in chosen.left_out else reading.rows).append(row)
        if len(reading.rows) > room:
            message = _("Filen har fler än %(most)s scenarier. Dela upp den i flera filer.")
            raise UnreadableError(message % {"most": MAX_SCENARIOS})
    _find_repeats(reading, reader)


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


def _find_repeats(reading: SheetReading, reader: RowReader) -> None:
    """An exact repeat is passed over. Two rows that disagree about one scenario are a fault."""
    by_id: dict[str, Row] = {}
    by_text: dict[str, Row] = {}
    kept = []
    for row in reading.rows:
        same_id = by_id.setdefault(row.id, row) if row.id else row
        same_text = by_text.setdefault(wording(row.content.text), row) if row.content.text else row
        earlier = same_id if row.id else same_text
        if earlier is not row and earlier.content == row.content and not row.faults:
            reading.passed_over.append(row.number)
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
    reading.rows = kept
    reading.passed_over.sort()
