"""Tidying text that people have typed."""

import re
import unicodedata
from typing import Literal

# Neither PostgreSQL nor a spreadsheet can hold these.
_UNSTORABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff\ufffe\uffff]")
_PIECE = re.compile(r".{1,200}\W{0,30}", re.DOTALL)  # a letter keeps its accents


def normalized(form: Literal["NFC", "NFKD"], text: str) -> str:
    """In pieces, since the time to sort a pile of accents grows with the square of its height."""
    if unicodedata.is_normalized(form, text):
        return text
    return "".join([unicodedata.normalize(form, piece) for piece in _PIECE.findall(text)])


def tidy_paragraphs(text: str) -> str:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return normalized("NFC", _UNSTORABLE.sub("", text)).strip()


def tidy_line(text: str) -> str:
    return " ".join(tidy_paragraphs(text).split())
