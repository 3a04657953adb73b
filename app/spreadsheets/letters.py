"""Whether a cell's letters were lost or garbled when its file was saved.

No reading can put such text right, so it is a fault like any other.
"""
# ruff: noqa: RUF001

import re
from collections.abc import Iterable

from app.i18n import _
from app.text import shorten

_LETTER = r"[^\W\d_]"
# What a wrong guess between Windows-1252, Mac Roman and MS-DOS 850 can give.
_LEGACY = {
    character
    for encoding in ("cp1252", "mac-roman", "cp850")
    for character in bytes(range(128, 256)).decode(encoding, "ignore")
}
_IN_WORDS = set("’‘´–—…·•°×€£™®©²³½¼¾ºª\xa0\xad")
_BESIDE_WORDS = set("”“„‚«»‹›¿¡§≈≠≤≥±∞¥¢")


def _one_of(characters: Iterable[str]) -> str:
    return f"[{re.escape(''.join(sorted(characters)))}]"


_SIGNS = {each for each in _LEGACY if not each.isalpha()} - _IN_WORDS | set("ˆˇƒ")
_STRAY = _one_of(_SIGNS - _BESIDE_WORDS)
_CAPITAL = _one_of({each for each in _LEGACY if each.isupper()} - set("ÅÄÖÉ"))
_GARBLED = re.compile(
    rf"\ufffd"
    rf"|{_STRAY}(?:{_LETTER}|(?<={_LETTER}.))"  # p†
    rf"|{_one_of(_BESIDE_WORDS)}(?<=[A-Za-z].)[a-z]"  # l„tt
    rf"|{_CAPITAL}(?:(?<=[a-z].)|(?<=\b[A-Z].)\b)"  # pÂ
    rf"|[ÃÂ]{_one_of(_SIGNS)}"  # Ã¥
)
# Another alphabet, read as ours: "ïåðåðâà". Our own letters only come in a row as in "ååååh".
_RUN = re.compile(rf"{_one_of(_LEGACY - set('’‘–—…•”“'))}{{4,}}")
_FOREIGN_IN_A_RUN = 3
_LOST = re.compile(
    rf"{_LETTER}\?++[a-zåäö]"  # v?ns
    rf"|{_LETTER}\?\.(?!\.)"  # koleg?.
    r"|(?<!\S)[Pp]\? [a-zåäö]"  # p? rasten
    rf"|(?<!\S)(?:\?++[a-zåäö]|\?{{3,}}+{_LETTER})"  # ?ver
    r"|(?<!\S)\?++[,.:]? \?{2,}+[,.:]? \?"  # three words in a row
    r"|\A(?=[ -@\n]*+\Z)[^?]*+(?:\?[^?]++)*+\?\?"  # nothing else but digits and punctuation
)
_ADDRESS = re.compile(r"\?(?=\w++=)")  # as in watch?v=


def letter_fault(text: str) -> str | None:
    if "?" in text and (found := _LOST.search(_ADDRESS.sub("/", text))):
        return _question_marks(_from(found))
    if not text.isascii() and (
        found := _GARBLED.search(text) or next(filter(_is_foreign, _RUN.finditer(text)), None)
    ):
        return _("Bokstäver har blivit fel tecken: ”%(text)s”.") % {"text": _from(found)}
    return None


def lost_since(whole: str, text: str) -> str | None:
    """Finds a "?" where the stored text has an emoji or a letter. Alone, it would look normal."""
    if text.count("?") > whole.count("?") and _is_western(text) and not _is_western(whole):
        return _question_marks(shorten(text[text.rfind(" ", 0, text.index("?")) + 1 :]))
    return None


def _is_western(text: str) -> bool:
    return all(character.isascii() or character in _LEGACY for character in text)


def _question_marks(quote: str) -> str:
    return _("Bokstäver har blivit frågetecken: ”%(text)s”.") % {"text": quote}


def _from(found: re.Match[str]) -> str:
    """The text from the word where the trouble is."""
    return shorten(found.string[found.string.rfind(" ", 0, found.start()) + 1 :])


def _is_foreign(run: re.Match[str]) -> bool:
    return len(set(run[0].lower()) - set("åäö")) >= _FOREIGN_IN_A_RUN


def how_to_save(rows: str) -> str:
    return _(
        "Bokstäver gick förlorade när filen sparades: %(rows)s. Excels vanliga CSV har bara "
        "västeuropeiska bokstäver, och rader som är sparade på olika sätt går inte att läsa ihop. "
        "Gå tillbaka till en fil där texten är hel, och spara den som .xlsx eller ”CSV UTF-8”."
    ) % {"rows": rows}
