"""A set as a file that Swedish Excel opens correctly, and that imports again unchanged."""

import csv
from collections.abc import Callable
from io import BytesIO, StringIO
from typing import NamedTuple

import tomli_w
from openpyxl import Workbook
from openpyxl.cell import Cell
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.worksheet.worksheet import Worksheet

from app.library.set_file import FileScenario, SetFile
from app.library.sheets.columns import FIELDS, HEADERS
from app.library.sheets.delimited import guard
from app.library.sheets.rows import as_fields
from app.library.sheets.sheet import column_letter
from app.library.sheets.type_names import TypeNames
from app.library.sheets.words import clean
from app.library.sheets.xlsx import ESCAPED_CHARACTER
from app.web.language import SWEDISH

_WIDTHS = {"id": 14, "title": 22, "text": 60, "required": 22, "accepted": 18, "topics": 20}
_USUAL_WIDTH = 36
_WRAPPED = Alignment(wrap_text=True, vertical="top")
_AS_TEXT = "@"


def as_csv(file: SetFile, types: TypeNames) -> bytes:
    """Swedish Excel splits on semicolons, and needs the BOM to know UTF-8."""
    text = StringIO()
    rows = ([guard(cell) for cell in row] for row in _table(file, types))
    csv.writer(text, delimiter=";").writerows(rows)
    return text.getvalue().encode("utf-8-sig")


def as_xlsx(file: SetFile, types: TypeNames) -> bytes:
    return saved(workbook(file, types))


def as_toml(file: SetFile, _types: TypeNames) -> bytes:
    details = file.model_dump(exclude={"scenarios"}, exclude_none=True)
    # One table at a time, or short scenarios would be written inline, a whole one to a line.
    scenarios = [
        "[[scenarios]]\n" + tomli_w.dumps(scenario.model_dump()) for scenario in file.scenarios
    ]
    if not scenarios:
        details["scenarios"] = []
    return "\n".join([tomli_w.dumps(details), *scenarios]).encode()


class Format(NamedTuple):
    write: Callable[[SetFile, TypeNames], bytes]
    media_type: str


FORMATS = {
    "xlsx": Format(as_xlsx, "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
    "csv": Format(as_csv, "text/csv; charset=utf-8"),
    "toml": Format(as_toml, "application/toml"),
}


def workbook(file: SetFile, types: TypeNames) -> Workbook:
    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title = "Scenarier" if file.language == SWEDISH else "Scenarios"
    sheet.freeze_panes = "A2"
    for number, field in enumerate(FIELDS, 1):
        column = sheet.column_dimensions[column_letter(number)]
        column.width = _WIDTHS.get(field, _USUAL_WIDTH)
        column.alignment, column.number_format = _WRAPPED, _AS_TEXT
    append_text(sheet, _table(file, types))
    for cell in sheet[1]:
        cell.font, cell.fill = Font(bold=True), PatternFill("solid", fgColor="FFE9B8")
    return book


def append_text(sheet: Worksheet, rows: list[list[str]]) -> None:
    for row in rows:
        sheet.append([_text_cell(sheet, text) if text else None for text in row])


def _text_cell(sheet: Worksheet, text: str) -> Cell:
    cell = Cell(sheet, row=1, column=1, value=ESCAPED_CHARACTER.sub(r"_x005F\g<0>", text))
    cell.data_type = "s"  # openpyxl takes a leading "=" for a formula
    cell.alignment = _WRAPPED
    if guard(text) != text:
        cell.quotePrefix = True  # and so would Excel, once the cell is edited
    return cell


def saved(book: Workbook) -> bytes:
    content = BytesIO()
    book.save(content)
    return content.getvalue()


def _table(file: SetFile, types: TypeNames) -> list[list[str]]:
    headers = [HEADERS[field][file.language != SWEDISH] for field in FIELDS]
    return [headers, *(_row(scenario, types, file.language) for scenario in file.scenarios)]


def _row(scenario: FileScenario, types: TypeNames, language: str) -> list[str]:
    cells = as_fields(scenario.id, scenario.content, types, language)
    return [clean(cells[field]) for field in FIELDS]
