"""Any language that a scenario may be translated into: its code and its direction."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache

import langcodes
from babel import Locale

_CODE = re.compile(r"([a-z]{2,3})(?:[-_]([a-z]{4}))?(?:[-_]([a-z]{2}))?")
_SHORTEST_FAMILY = 7  # letters in a name such as "samiska"; "iska" names nothing


def language_code(typed: str) -> str | None:
    """As HTML writes it ("so", "zh-Hant", "pt-BR"), or None if it is no code."""
    if (parts := _CODE.fullmatch(typed.strip().lower())) is None:
        return None
    language, script, region = parts.groups("")
    return "-".join(part for part in (language, script.title(), region.upper()) if part)


@lru_cache(maxsize=1000)
def find_language(typed: str) -> str | None:
    """The code of the language that is meant by a code, or by a name in any language."""
    if code := language_code(typed):
        return code if langcodes.tag_is_valid(code) else _spoken_in(code)
    with suppress(LookupError):
        code = standard_code(str(langcodes.find(typed)))
        # Among the thousands of small languages, many an ordinary word is the name of one.
        if code.replace("-", "_") in Locale("sv").languages:
            return code
    return _largest_called(typed.strip().casefold())


def same_language(code: str, among: Iterable[str]) -> str:
    """The code that is already in use for this language, such as "prs" for "fa-AF"."""
    if code in (among := list(among)):
        return code
    return next((other for other in among if standard_code(other) == standard_code(code)), code)


@lru_cache(maxsize=2000)
def direction_of(text: str) -> str:
    """For HTML's `dir`, by most of the letters: Kurdish is written both ways."""
    letters = Counter(map(unicodedata.bidirectional, text))
    balance = letters["R"] + letters["AL"] - letters["L"]
    return "rtl" if balance > 0 else "ltr" if balance else "auto"


@lru_cache(maxsize=200)
def standard_code(code: str) -> str:
    """The standard code for a language that has several."""
    if not langcodes.tag_is_valid(code):
        return _spoken_in(code)
    return langcodes.standardize_tag(code, macro=True)


def _spoken_in(code: str) -> str:
    """Corrects a country's code typed for its language, such as "ua" to "uk". Others are kept."""
    if code.upper() in Locale("sv").territories:
        return langcodes.get(f"und-{code}").maximize().language or code
    return code


def _largest_called(name: str) -> str | None:
    """The most spoken language of a family: "samiska" gives "nordsamiska"."""
    if len(name) < _SHORTEST_FAMILY:
        return None
    codes = [str(code) for code, full in Locale("sv").languages.items() if full.endswith(name)]
    largest = max(codes, key=lambda code: langcodes.get(code).speaking_population(), default="")
    return language_code(largest)
