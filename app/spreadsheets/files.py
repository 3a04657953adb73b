"""From a file's bytes to its sheets. The content decides the format, since names often lie."""

import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice
from pathlib import PurePath
from xml.parsers.expat import ExpatError
from zipfile import BadZipFile

from app.i18n import _
from app.library.set_file import SetFile
from app.spreadsheets import ods, xlsx
from app.spreadsheets.archive import Archive
from app.spreadsheets.delimited import read_delimited, split_column_a
from app.spreadsheets.encoding import decode, repair_row
from app.spreadsheets.sheet import (
    MAX_BYTES,
    MAX_SHEETS,
    Budget,
    Sheet,
    UnreadableError,
    damaged,
    not_a_spreadsheet,
    too_large,
)
from app.spreadsheets.toml import read_toml
from app.text import clean, shorten

EXTENSIONS = (".xlsx", ".ods", ".csv", ".tsv", ".txt", ".toml")
_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_CODE_FENCE = re.compile(r"\A```\w*|(?<=\n)```(?=\s*\Z)")
_DAMAGE = (
    BadZipFile,
    ExpatError,
    zlib.error,
    EOFError,
    LookupError,
    ValueError,
    RuntimeError,
    OverflowError,
)


@dataclass(frozen=True)
class Spreadsheet:
    sheets: list[Sheet]  # at least one, and none of them empty
    details: SetFile | None = None  # only a .toml file says anything about the set


@lru_cache(1)  # an upload is checked, previewed and stored, each in a request of its own
def open_file(name: str, content: bytes) -> Spreadsheet:
    if len(content) > MAX_BYTES:
        raise too_large()
    _refuse_other_formats(content)
    details, budget = None, Budget()
    if content.startswith(_ZIP):
        sheets = _unpack(name, content, budget)
    elif PurePath(name).suffix.lower() == ".toml":
        sheet, details = read_toml(_text(content), budget)
        sheets = [_repaired(sheet)]
    else:
        sheets = [_repaired(read_delimited(_text(content), budget))]
    if not any(sheet.rows for sheet in sheets):
        raise UnreadableError(_("Det finns inga scenarier att importera."))
    return Spreadsheet([sheet for sheet in sheets if sheet.rows], details)


def _refuse_other_formats(content: bytes) -> None:
    if content.startswith(_OLD_OFFICE):
        raise UnreadableError(
            _(
                "Filen har lösenord eller ett gammalt format (.xls eller .doc). "
                "Spara scenarierna som .xlsx, utan lösenord."
            )
        )
    start = content[:1000].decode("ascii", "ignore").replace("\x00", "").lstrip().lower()
    if start.startswith("%pdf"):
        raise not_a_spreadsheet(_("en PDF"))
    if start.startswith("{\\rtf"):
        raise not_a_spreadsheet(_("ett textdokument"))
    if start.startswith(("<?xml", "<!doctype", "<html", "<table")):
        raise not_a_spreadsheet(_("en webbsida eller XML"))


def _text(content: bytes) -> str:
    """The file's text, with any Markdown code fence blanked out so that line numbers still hold."""
    return _CODE_FENCE.sub("", decode(content))


def _repaired(sheet: Sheet) -> Sheet:
    return replace(sheet, rows={number: repair_row(cells) for number, cells in sheet.rows.items()})


def _unpack(name: str, content: bytes, budget: Budget) -> list[Sheet]:
    try:
        sheets = list(islice(_workbook(name, Archive(content), budget), MAX_SHEETS + 1))
    except _DAMAGE as error:
        raise damaged() from error
    if len(sheets) > MAX_SHEETS:
        raise UnreadableError(_("Filen har fler än %(most)s blad.") % {"most": MAX_SHEETS})
    return [
        replace(split_column_a(sheet), name=shorten(clean(sheet.name), 80), hidden=sheet.hidden)
        for sheet in map(_repaired, sheets)
    ]


def _workbook(name: str, archive: Archive, budget: Budget) -> Iterator[Sheet]:
    if "word/document.xml" in archive:
        raise not_a_spreadsheet(_("ett textdokument"))
    if "ppt/presentation.xml" in archive:
        raise not_a_spreadsheet(_("en presentation"))
    if "Index/Document.iwa" in archive:
        raise UnreadableError(
            _("Filen är från Numbers. Välj Arkiv, Exportera till, Excel, och ta den filen.")
        )
    if ods.has_password(archive):
        raise UnreadableError(_("Filen har lösenord. Öppna den och spara en kopia utan lösenord."))
    if ods.CONTENT in archive:
        return ods.read_ods(archive, budget)
    if path := xlsx.find_workbook(archive):
        return xlsx.read_xlsx(archive, path, budget)
    if name.lower().endswith(".zip"):
        raise UnreadableError(_("Packa upp zip-filen, och importera filerna i den en i taget."))
    raise not_a_spreadsheet()
