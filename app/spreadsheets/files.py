"""From a file's bytes to its sheets. The content decides the format, since names often lie."""

import codecs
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
from app.spreadsheets import ods
from app.spreadsheets.archive import Archive
from app.spreadsheets.delimited import read_delimited, split_column_a
from app.spreadsheets.sheet import (
    MAX_BYTES,
    MAX_SHEETS,
    Budget,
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
class Spreadsheet:
    sheets: list[Sheet]  # never none, and none of them empty
    details: SetFile | None = None  # only our own format says anything about the set


@lru_cache(1)  # an upload is checked, previewed and stored, each in a request of its own
def open_file(name: str, content: bytes) -> Spreadsheet:
    if len(content) > MAX_BYTES:
        raise too_large()
    if content.startswith(_OLD_OFFICE):
        raise UnreadableError(
            _(
                "Filen har lösenord eller ett gammalt format (.xls). "
                "Spara den som .xlsx, utan lösenord."
            )
        )
    details, budget = None, Budget()
    if content.startswith(_ZIP):
        sheets = _unpack(content, budget)
    elif PurePath(name).suffix.lower() == ".toml":
        sheet, details = read_toml(decode(content), budget)
        sheets = [sheet]
    else:
        sheets = [read_delimited(_plain_text(content), budget)]
    if not any(sheet.rows for sheet in sheets):
        raise UnreadableError(_("Det finns inga scenarier att importera."))
    return Spreadsheet([sheet for sheet in sheets if sheet.rows], details)


def _plain_text(content: bytes) -> str:
    text = decode(content)
    if text.lstrip()[:20].lower().startswith(_MARKUP):
        raise other_kind()
    return text


def _unpack(content: bytes, budget: Budget) -> list[Sheet]:
    try:
        sheets = list(islice(_workbook(Archive(content), budget), MAX_SHEETS + 1))
    except _DAMAGE as error:
        raise damaged() from error
    if len(sheets) > MAX_SHEETS:
        raise UnreadableError(_("Filen har fler än %(most)s blad.") % {"most": MAX_SHEETS})
    return [
        replace(split_column_a(sheet), name=shorten(clean(sheet.name), 80), hidden=sheet.hidden)
        for sheet in sheets
    ]


def _workbook(archive: Archive, budget: Budget) -> Iterator[Sheet]:
    from app.spreadsheets import xlsx  # its openpyxl would slow every command's start

    if xlsx.WORKBOOK in archive:
        return xlsx.read_xlsx(archive, budget)
    if ods.CONTENT in archive:
        return ods.read_ods(archive, budget)
    if "Index/Document.iwa" in archive:
        raise UnreadableError(
            _("Filen är från Numbers. Välj Arkiv, Exportera till, Excel, och ta den filen.")
        )
    raise other_kind()


_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",  # starts like UTF-16's mark, so it is tried first
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# Excel's "CSV", "CSV (Macintosh)" and "CSV (MS-DOS)". Each decodes the others without error.
_LEGACY = ("cp1252", "mac_roman", "cp850")
_EXPECTED = "åäöÅÄÖé’“”–…"
_STRAY_BYTES = re.compile("[\udc80-\udcff]+")
_CONTROL = re.compile("[\x00-\x08\x0e-\x19]")


def decode(content: bytes) -> str:
    text = _decode(content).lstrip("\ufeff")
    start = text[:4096].rstrip("\x00")
    if len(_CONTROL.findall(start)) > 2 + len(start) / 50:
        raise other_kind()
    return text


def _decode(content: bytes) -> str:
    if wide := _wide_encoding(content):
        return content.decode(wide, errors="replace")
    try:
        return content.decode()
    except UnicodeDecodeError:
        text = content.decode(errors="surrogateescape")
    if content.startswith(codecs.BOM_UTF8) or any(letter in text for letter in "åäö"):
        # UTF-8 to which another program has added rows.
        legacy = _likeliest(_as_bytes("".join(_STRAY_BYTES.findall(text))))
        return _STRAY_BYTES.sub(lambda stray: _as_bytes(stray[0]).decode(legacy, "replace"), text)
    return content.decode(_likeliest(content), errors="replace")


def _as_bytes(stray: str) -> bytes:
    return stray.encode(errors="surrogateescape")


def _wide_encoding(content: bytes) -> str | None:
    for mark, encoding in _MARKS.items():
        if content.startswith(mark):
            return encoding
    start = content[:4096]
    even, odd = start[::2].count(0), start[1::2].count(0)
    if abs(even - odd) > len(start) / 4:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _likeliest(content: bytes) -> str:
    def expected_letters(encoding: str) -> int:
        return sum(content.count(byte) for byte in _EXPECTED.encode(encoding, errors="ignore"))

    return max(_LEGACY, key=expected_letters)
