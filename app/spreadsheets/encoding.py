"""Bytes to text, and garbled letters to the right ones. letters.py judges what comes out."""

import chardet
import ftfy

from app.spreadsheets.sheet import MAX_BYTES, Cells, not_a_spreadsheet

# What Excel and LibreOffice save in Sweden. With few letters to go by, chardet would guess others.
_ENCODINGS = (
    "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32",
    "cp1252", "latin-1", "mac-roman", "cp850",
)  # fmt: skip
_BETWEEN_CELLS = "\x1f"


def decode(content: bytes) -> str:
    encoding = chardet.detect(content, max_bytes=MAX_BYTES, include_encodings=_ENCODINGS)[
        "encoding"
    ]
    if encoding is None:
        raise not_a_spreadsheet()
    return content.decode(encoding, errors="replace").lstrip("\ufeff")


def repair(text: str) -> str:
    """Excel opens UTF-8 without a BOM as Windows-1252, and then saves "å" as "Ã¥"."""
    return ftfy.fix_encoding(text)


def repair_row(cells: Cells) -> Cells:
    """A short cell such as "PÃ¥ festen" is repaired only together with the rest of its row."""
    row = _BETWEEN_CELLS.join(cell.replace(_BETWEEN_CELLS, "") for cell in cells.values())
    return dict(zip(cells, repair(row).split(_BETWEEN_CELLS), strict=True))
