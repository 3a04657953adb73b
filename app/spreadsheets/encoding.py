"""Bytes to text. A text file does not say which encoding it has."""

import codecs
import re

from app.spreadsheets.sheet import other_kind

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
