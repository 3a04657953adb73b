"""Workbooks from Excel, and what Numbers and Google Sheets export under that name."""

import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, time
from typing import NamedTuple
from xml.etree.ElementTree import Element

from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format
from openpyxl.utils.cell import column_index_from_string, coordinate_to_tuple
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel

from app.spreadsheets.archive import Archive
from app.spreadsheets.sheet import UNCALCULATED, Budget, Merge, Sheet

_USUAL_WORKBOOK = "xl/workbook.xml"
_ESCAPED_CHARACTERS = re.compile("(?:_x[0-9A-Fa-f]{4}_)+")
_PLAIN_NUMBER = re.compile(r"(0+)(?:\.(0+))?(\\? ?%)?")  # such as 000, 0.00 and 0%


def find_workbook(archive: Archive) -> str | None:
    """The path of the part that lists the sheets."""
    stated = [link.path for link in _links(archive, "") if link.kind == "officeDocument"]
    paths = [*stated, _USUAL_WORKBOOK]
    return next((path for path in paths if path in archive and not path.endswith(".bin")), None)


def read_xlsx(archive: Archive, workbook: str, budget: Budget) -> Iterator[Sheet]:
    links = _links(archive, workbook)
    paths = {link.id: link.path for link in links}
    by_kind = {link.kind: link.path for link in links}
    values = _Values(
        strings=_shared_strings(archive, by_kind.get("sharedStrings", ""), budget),
        formats=_number_formats(archive, by_kind.get("styles", "")),
    )
    for listed in archive.elements(workbook, empty={"workbookPr", "sheet"}):
        if listed.get("date1904") in ("1", "true"):
            values.epoch = MAC_EPOCH
        elif listed.tag == "sheet":
            sheet = Sheet(listed.get("name", ""), listed.get("state", "visible") != "visible")
            link_id = next((value for name, value in listed.items() if name.endswith(":id")), "")
            _fill(sheet, archive.elements(paths[link_id], {"row", "mergeCell"}), values, budget)
            yield sheet


class _Link(NamedTuple):
    id: str
    kind: str
    path: str


def _links(archive: Archive, part: str) -> list[_Link]:
    """The parts that `part` refers to, or that the file as a whole does if it is ""."""
    folder, name = posixpath.split(part)
    listing = posixpath.join(folder, "_rels", f"{name}.rels")
    return [
        _Link(
            link.get("Id", ""),
            link.get("Type", "").rpartition("/")[2],
            posixpath.normpath(posixpath.join("/", folder, link.get("Target", ""))).lstrip("/"),
        )
        for link in (
            archive.elements(listing, empty={"Relationship"}) if listing in archive else ()
        )
    ]


def _shared_strings(archive: Archive, path: str, budget: Budget) -> list[str]:
    if path not in archive:
        return []
    strings, their_own = [], Budget(budget.cells, budget.characters)
    for item in archive.elements(path, {"si"}):
        strings.append(_rich_text(item))
        their_own.spend(1, len(strings[-1]))
    return strings


def _rich_text(item: Element) -> str:
    runs = ((run.text if run.tag == "t" else run.findtext("t")) or "" for run in item)
    return _unescape("".join(runs))


def _unescape(text: str) -> str:
    """Each _xHHHH_ is a unit of UTF-16, so an emoji takes two."""
    return _ESCAPED_CHARACTERS.sub(
        lambda run: bytes.fromhex(re.sub("[_x]", "", run[0])).decode("utf-16-be", "replace"), text
    )


def _number_formats(archive: Archive, path: str) -> dict[str, str]:
    """The number formats, by style index, that show a value differently from how it is stored."""
    if path not in archive:
        return {}
    codes = {str(number): code for number, code in BUILTIN_FORMATS.items()}
    styles: list[str] = []
    in_cell_styles = False
    for element in archive.elements(path, empty={"numFmt", "cellXfs", "xf"}):
        if element.tag == "cellXfs":
            in_cell_styles = True
        elif in_cell_styles and element.tag == "xf":
            styles.append(element.get("numFmtId", ""))
        elif not in_cell_styles and element.tag == "numFmt":
            codes[element.get("numFmtId", "")] = element.get("formatCode", "")[:100]
    return {
        str(index): codes[number]
        for index, number in enumerate(styles)
        if codes.get(number, "").lower() not in ("", "general", "@")
    }


@dataclass
class _Values:
    strings: list[str]
    formats: dict[str, str]
    epoch: datetime = WINDOWS_EPOCH

    def text_of(self, cell: Element) -> tuple[str, bool]:
        """The cell's text, and whether the spreadsheet program may show it differently."""
        kind, value = cell.get("t", "n"), cell.findtext("v")
        if (inline := cell.find("is")) is not None:
            return _rich_text(inline), False
        if not value:
            return UNCALCULATED if kind != "str" and cell.find("f") is not None else "", False
        if kind == "s":
            return self.strings[int(value)], False
        if kind == "b":
            return "SANT" if value in ("1", "true") else "FALSKT", False
        if kind == "d":
            return value.removesuffix("T00:00:00"), True
        if kind != "n":
            return _unescape(value), False
        return self._number_text(float(value), self.formats.get(cell.get("s", ""), ""))

    def _number_text(self, number: float, code: str) -> tuple[str, bool]:
        """Excel turns a title such as "24 december" or "100%" into a number with a format."""
        if plain := _PLAIN_NUMBER.fullmatch(code):
            digits, decimals, percent = plain.groups("")
            width = len(digits) + len(decimals) + bool(decimals)
            text = f"{number * (100 if percent else 1):0{width}.{len(decimals)}f}"
            return text.replace(".", ",") + percent.lstrip("\\"), False
        if is_date_format(code):
            with suppress(OverflowError, ValueError):
                return _date_text(from_excel(number, self.epoch)), True
        return f"{number:.15g}".replace(".", ","), bool(code)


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
                text, reformatted = values.text_of(cell)
                sheet.put(row, column, text, budget)
                if reformatted:
                    sheet.reformatted.append((row, column))
