"""Tidying, comparing and shortening text that people have typed."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Literal

# Neither PostgreSQL nor a spreadsheet can hold these.
_UNSTORABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff\ufffe\uffff]")
_PIECE = re.compile(r".{1,200}\W{0,30}", re.DOTALL)  # a letter keeps its accents


def normalized(form: Literal["NFC", "NFKD"], text: str) -> str:
    """Unicode normalisation, in pieces, since it takes quadratic time on a long run of accents."""
    if unicodedata.is_normalized(form, text):
        return text
    return "".join([unicodedata.normalize(form, piece) for piece in _PIECE.findall(text)])


def tidy_paragraphs(text: str) -> str:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return normalized("NFC", _UNSTORABLE.sub("", text)).strip()


def tidy_line(text: str) -> str:
    return " ".join(tidy_paragraphs(text).split())


_LINE_BREAK = re.compile("\r\n|[\r\v\f\x85\u2028\u2029]")
_ODD_SPACE = re.compile("[\t\xa0\u2007\u202f]")
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\ufeff\ufffe\uffff]")
# Word's bullets are private characters of the fonts Symbol and Wingdings.
_WORD_BULLET = re.compile("^[\uf020-\uf0ff](?= )|[\uf0a7\uf0b7]")
_ACCENT = re.compile("[\u0300-\u036f]")
_WORD = re.compile(r"[^\W_]+")


def clean(text: str) -> str:
    """Drop what differs between programs but not for a reader."""
    if not text.isprintable():
        text = _INVISIBLE.sub("", _ODD_SPACE.sub(" ", _LINE_BREAK.sub("\n", text)))
        text = "\n".join(_WORD_BULLET.sub("•", line.strip()) for line in text.split("\n"))
    return normalized("NFC", text).strip()


def fold(text: str) -> str:
    """A name without its case, accents and punctuation: "Godtas också:" is "godtas ocksa"."""
    bare = _ACCENT.sub("", normalized("NFKD", text).casefold())
    return " ".join(_WORD.findall(bare))


def starts_a_word(sought: str, texts: Iterable[str]) -> bool:
    """Whatever their case and accents."""
    start = fold(sought)
    return bool(start) and any(f" {start}" in f" {fold(text)}" for text in texts)


def wording(text: str) -> str:
    """A scenario's text without its case and spacing, by which two copies are known as one."""
    return " ".join(text.casefold().split())


# Letters and symbols that are drawn as nothing: Hangul's fillers and the blank of Braille.
_BLANKS = "\u115f\u1160\u3164\uffa0\u2800"
_DIRECTION_CONTROL = re.compile("[\u202a-\u202e\u2066-\u2069]")
_RIGHT_TO_LEFT = {"R", "AL", "AN"}
_START_ISOLATE, _END_ISOLATE = "\u2068", "\u2069"


def visible(text: str) -> str:
    """Only its letters, figures, punctuation and symbols."""
    return "".join(c for c in text if unicodedata.category(c)[0] in "LNPS" and c not in _BLANKS)


def isolated(name: str) -> str:
    """For showing a name among our words, which one in Arabic or Hebrew would otherwise reorder.

    This is what <bdi> does, but it also works in a title, an attribute or a translated sentence.
    """
    if name.isascii():
        return name
    name = _DIRECTION_CONTROL.sub("", name)
    if _RIGHT_TO_LEFT.isdisjoint(map(unicodedata.bidirectional, name)):
        return name
    return _START_ISOLATE + name + _END_ISOLATE


def shorten(text: str, length: int = 40) -> str:
    line = " ".join(text[: length * 2].split())
    return line if len(line) <= length else line[: length - 1].rstrip() + "…"
