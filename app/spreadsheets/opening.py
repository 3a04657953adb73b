"""From a file's bytes to its sheets. The content says what kind it is; names often lie."""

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
from app.spreadsheets import ods
from app.spreadsheets.archive import Archive
from app.spreadsheets.delimited import read_delimited, split_column_a
from app.spreadsheets.encoding import decode
from app.spreadsheets.sheet import (
    MAX_BYTES,
    MAX_SHEETS,
    Allowance,
    Sheet,
    UnreadableError,
    damaged,
    other_kind,
    too_large,
)
from app.spreadsheets.toml import read_toml
from app.text import clean, shorten

EXTENSIONS = (".xlsx", ".ods", ".csv", ".tsv", ".txt", ".toml")
_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_MARKUP = ("<?xml", "<!doctype", "<html", "<table", "{\\rtf", "%pdf")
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
class OpenedFile:
    sheets: list[Sheet]  # never none, and none of them empty
    details: SetFile | None = None  # only our own format says anything about the set


@lru_cache(1)  # an upload is checked, previewed and stored, each in a request of its own
def open_file(name: str, content: bytes) -> OpenedFile:
    if len(content) > MAX_BYTES:
        raise too_large()
    if content.startswith(_OLD_OFFICE):
        raise UnreadableError(
            _(
                "Filen har lösenord eller ett gammalt format (.xls). "
                "Spara den som .xlsx, utan lösenord."
            )
        )
    details, allowance = None, Allowance()
    if content.startswith(_ZIP):
        sheets = _unpack(content, allowance)
    elif PurePath(name).suffix.lower() == ".toml":
        sheet, details = read_toml(decode(content), allowance)
        sheets = [sheet]
    else:
        sheets = [read_delimited(_plain_text(content), allowance)]
    if not any(sheet.rows for sheet in sheets):
        raise UnreadableError(_("Det finns inga scenarier att importera."))
    return OpenedFile([sheet for sheet in sheets if sheet.rows], details)


def _plain_text(content: bytes) -> str:
    text = decode(content)
    if text.lstrip()[:20].lower().startswith(_MARKUP):
        raise other_kind()
    return text


def _unpack(content: bytes, allowance: Allowance) -> list[Sheet]:
    try:
        sheets = list(islice(_workbook(Archive(content), allowance), MAX_SHEETS + 1))
    except _DAMAGE as error:
        raise damaged() from error
    if len(sheets) > MAX_SHEETS:
        raise UnreadableError(_("Filen har fler än %(most)s blad.") % {"most": MAX_SHEETS})
    return [
        replace(split_column_a(sheet), name=shorten(clean(sheet.name), 80), hidden=sheet.hidden)
        for sheet in sheets
    ]


def _workbook(archive: Archive, allowance: Allowance) -> Iterator[Sheet]:
    from app.spreadsheets import xlsx  # its openpyxl would slow every command's start

    if xlsx.WORKBOOK in archive:
        return xlsx.read_xlsx(archive, allowance)
    if ods.CONTENT in archive:
        return ods.read_ods(archive, allowance)
    if "Index/Document.iwa" in archive:
        raise UnreadableError(
            _("Filen är från Numbers. Välj Arkiv, Exportera till, Excel, och ta den filen.")
        )
    raise other_kind()
