"""Workbooks from Excel, and what Numbers and Google Sheets export under that name."""

import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, time
from xml.etree.ElementTree import Element

from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format
from openpyxl.utils.cell import column_index_from_string, coordinate_to_tuple
from openpyxl.utils.datetime import from_excel

from app.spreadsheets.archive import Archive
from app.spreadsheets.sheet import UNCALCULATED, Budget, Merge, Sheet

WORKBOOK = "xl/workbook.xml"
ESCAPED_CHARACTER = re.compile("_x(00[0-9A-Fa-f]{2})_")


def read_xlsx(archive: Archive, budget: Budget) -> Iterator[Sheet]:
    links = list(archive.elements("xl/_rels/workbook.xml.rels", empty={"Relationship"}))
    paths = {link.get("Id"): _path(link) for link in links}
    by_kind = {link.get("Type", "").rpartition("/")[2]: _path(link) for link in links}
    values = _Values(
        strings=_shared_strings(archive, by_kind.get("sharedStrings", ""), budget),
        date_styles=_date_styles(archive, by_kind.get("styles", "")),
    )
    for listed in archive.elements(WORKBOOK, empty={"sheet"}):
        sheet = Sheet(listed.get("name", ""), hidden=listed.get("state", "visible") != "visible")
        link_id = next((value for name, value in listed.items() if name.endswith(":id")), "")
        _fill(sheet, archive.elements(paths[link_id], {"row", "mergeCell"}), values, budget)
        yield sheet


def _path(link: Element) -> str:
    return posixpath.normpath(posixpath.join("/xl", link.get("Target", ""))).lstrip("/")


def _shared_strings(archive: Archive, path: str, budget: Budget) -> list[str]:
    if path not in archive:
        return []
    strings, their_own = [], Budget(budget.cells, budget.characters)
    for item in archive.elements(path, {"si"}):
        strings.append(_rich_text(item))
        their_own.spend(1, len(strings[-1]))
    return strings


def _rich_text(item: Element) -> str:
    text = "".join((run.text if run.tag == "t" else run.findtext("t")) or "" for run in item)
    return ESCAPED_CHARACTER.sub(lambda escaped: chr(int(escaped[1], 16)), text)


def _date_styles(archive: Archive, path: str) -> set[str]:
    """Excel turns a title such as "24 december" into a number with a date's style."""
    if path not in archive:
        return set()
    formats = {str(number): code for number, code in BUILTIN_FORMATS.items()}
    styles: list[str] = []
    in_cell_styles = False
    for element in archive.elements(path, empty={"numFmt", "cellXfs", "xf"}):
        if element.tag == "cellXfs":
            in_cell_styles = True
        elif in_cell_styles and element.tag == "xf":
            styles.append(element.get("numFmtId", ""))
        elif not in_cell_styles and element.tag == "numFmt":
            formats[element.get("numFmtId", "")] = element.get("formatCode", "")[:100]
    dates = {number for number, code in formats.items() if is_date_format(code)}
    return {str(index) for index, number in enumerate(styles) if number in dates}


@dataclass(frozen=True)
class _Values:
    strings: list[str]
    date_styles: set[str]

    def text_of(self, cell: Element) -> str:
        kind, value = cell.get("t", "n"), cell.findtext("v")
        if (inline := cell.find("is")) is not None:
            return _rich_text(inline)
        if not value:
            return UNCALCULATED if kind != "str" and cell.find("f") is not None else ""
        if kind == "s":
            return self.strings[int(value)]
        if kind == "b":
            return "SANT" if value in ("1", "true") else "FALSKT"
        if kind != "n":
            return value
        if cell.get("s") in self.date_styles:
            with suppress(OverflowError, ValueError):
                return _date_text(from_excel(float(value)))
        return f"{float(value):.15g}".replace(".", ",")


def _date_text(moment: object) -> str:
    if isinstance(moment, time):
        return f"{moment:%H:%M}"
    if isinstance(moment, datetime):
        return f"{moment:%Y-%m-%d %H:%M}".removesuffix(" 00:00")
    return str(moment)


def _fill(sheet: Sheet, elements: Iterator[Element], values: _Values, budget: Budget) -> None:
    row = 0
    for element in elements:
        if element.tag == "mergeCell":
            budget.spend(1)
            first, _colon, last = element.get("ref", "").partition(":")
            corners = *coordinate_to_tuple(first), *coordinate_to_tuple(last or first)
            sheet.merges.append(Merge(*corners))
            continue
        # A row or a cell that follows the one before it need not say where it is.
        row, column = int(element.get("r") or row + 1), 0
        for cell in element:
            letters = cell.get("r", "").rstrip("0123456789")
            column = column_index_from_string(letters) if letters else column + 1
            if len(cell):
                sheet.put(row, column, values.text_of(cell), budget)
