"""Writing an .xlsx file in which text stays text."""

import re
from collections.abc import Collection, Sequence
from io import BytesIO

from openpyxl import Workbook
from openpyxl.cell import Cell
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.worksheet.worksheet import Worksheet

from app.i18n import _
from app.spreadsheets.delimited import guard
from app.spreadsheets.headers import field_of
from app.spreadsheets.sheet import column_letter

_WIDTHS = {"id": 14, "title": 22, "text": 60, "required": 22, "accepted": 18, "topics": 20}
_USUAL_WIDTH = 36
_GUIDE_WIDTH = 100
_WRAPPED = Alignment(wrap_text=True, vertical="top")
_SHADED = PatternFill("solid", fgColor="EFEFEF")
_AS_TEXT = "@"
_LOOKS_ESCAPED = re.compile("_(?=x[0-9A-Fa-f]{4}_)")


def scenario_workbook(
    title: str, table: list[list[str]], guide: Sequence[str], to_read: Collection[int] = ()
) -> bytes:
    """The columns `to_read`, which count from 0, are shaded."""
    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title = title
    sheet.freeze_panes = "A2"
    for number, header in enumerate(table[0], 1):
        column = sheet.column_dimensions[column_letter(number)]
        column.width = _WIDTHS.get(field_of(header), _USUAL_WIDTH)
        column.alignment, column.number_format = _WRAPPED, _AS_TEXT
    _append_text(sheet, table)
    for row in sheet.iter_rows(min_row=2) if to_read else ():
        for column_index in to_read:
            row[column_index].fill = _SHADED
    for cell in sheet[1]:
        cell.font, cell.fill = Font(bold=True), PatternFill("solid", fgColor="FFE9B8")
    if guide:
        instructions = book.create_sheet(_("Instruktioner"))
        instructions.column_dimensions["A"].width = _GUIDE_WIDTH
        _append_text(instructions, [[line] for line in guide])
    return saved(book)


def saved(book: Workbook) -> bytes:
    content = BytesIO()
    book.save(content)
    return content.getvalue()


def _append_text(sheet: Worksheet, rows: list[list[str]]) -> None:
    for row in rows:
        sheet.append([text_cell(sheet, text) if text else None for text in row])


def text_cell(sheet: Worksheet, text: str) -> Cell:
    cell = Cell(sheet, row=1, column=1, value=_LOOKS_ESCAPED.sub("_x005F_", text))
    cell.data_type = "s"  # openpyxl takes a leading "=" for a formula
    cell.alignment = _WRAPPED
    if guard(text) != text:
        cell.quotePrefix = True  # and so would Excel, once the cell is edited
    return cell
