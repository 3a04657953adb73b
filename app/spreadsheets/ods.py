"""Workbooks from LibreOffice, and what Excel and Google Sheets export as OpenDocument."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from app.i18n import _
from app.spreadsheets.archive import Archive
from app.spreadsheets.sheet import UNCALCULATED, Budget, Merge, Sheet, not_a_spreadsheet

CONTENT = "content.xml"
_MANIFEST = "META-INF/manifest.xml"
_MAX_SPACES = 10


def has_password(archive: Archive) -> bool:
    return _MANIFEST in archive and bool([*archive.elements(_MANIFEST, empty={"encryption-data"})])


def read_ods(archive: Archive, budget: Budget) -> Iterator[Sheet]:
    hidden_styles = set()
    sheet, row = None, 1
    for element in archive.elements(CONTENT, {"table-row", "style"}, empty={"table"}):
        if element.tag == "style":
            if any(part.get("table:display") == "false" for part in element):
                hidden_styles.add(element.get("style:name"))
        elif element.tag == "table":
            if sheet:
                yield sheet
            hidden = element.get("table:style-name", "") in hidden_styles
            sheet, row = Sheet(element.get("table:name", ""), hidden), 1
        elif sheet:
            rows = range(row, row + _count(element, "rows-repeated"))
            _fill(sheet, rows, element, budget)
            row = rows.stop
    if sheet is None:
        raise not_a_spreadsheet(_("ett textdokument"))
    yield sheet


def _count(element: Element, what: str) -> int:
    return max(1, int(element.get(f"table:number-{what}", "1")[:9]))


def _fill(sheet: Sheet, rows: range, cells: Element, budget: Budget) -> None:
    column = 1
    for cell in cells:
        columns = range(column, column + _count(cell, "columns-repeated"))
        column = columns.stop
        if cell.tag != "table-cell" or not (text := _text_of(cell)).strip():
            continue
        for row in rows:
            for each in columns:
                sheet.put(row, each, text, budget)
        down, across = _count(cell, "rows-spanned") - 1, _count(cell, "columns-spanned") - 1
        if down or across:
            sheet.merges.append(Merge(rows[0], columns[0], rows[0] + down, columns[0] + across))


def _text_of(cell: Element) -> str:
    """What the cell shows. A comment is a child too, but is no paragraph of the cell's own."""
    if paragraphs := [_inline_text(child) for child in cell if child.tag in ("p", "h")]:
        return "\n".join(paragraphs)
    for kind in ("string-value", "boolean-value", "value", "date-value"):
        if (value := cell.get(f"office:{kind}")) is not None:
            return value
    uncalculated = cell.get("table:formula") and not cell.get("office:value-type")
    return UNCALCULATED if uncalculated else ""


def _inline_text(element: Element) -> str:
    match element.tag:
        case "s":
            return " " * min(int(element.get("text:c", "1")), _MAX_SPACES)
        case "tab":
            return "\t"
        case "line-break":
            return "\n"
        case "annotation":
            return ""
    inner = "".join(_inline_text(child) + (child.tail or "") for child in element)
    return (element.text or "") + inner
