"""The interface's language. Swedish texts are the message ids; locales/ holds the others."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from threading import Condition
from typing import NamedTuple

from babel import Locale, UnknownLocaleError
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from cachetools import cached

from app.languages import standard_code
from app.paths import LOCALES
from app.settings import LANGUAGES

SWEDISH = "sv"


_current = ContextVar("language", default=SWEDISH)


@cached({}, condition=Condition())  # concurrent first calls share one load
def _translations(language: str) -> NullTranslations:
    if language == SWEDISH:
        return NullTranslations()
    compiled = BytesIO()
    with (LOCALES / f"{language}.po").open("rb") as source:
        write_mo(compiled, read_po(source))
    compiled.seek(0)
    return GNUTranslations(compiled)


def current_language() -> str:
    return _current.get()


class Language(NamedTuple):
    code: str
    own_name: str
    direction: str  # for HTML's `dir`


@lru_cache(maxsize=200)
def language_of(code: str) -> Language:
    """Any language, not only the interface's. A rare one goes by its Swedish name, or its code."""
    try:
        locale = Locale.parse(standard_code(code), sep="-")
    except (ValueError, UnknownLocaleError):
        return Language(code, (_name_in(Locale(SWEDISH), code) or code).capitalize(), "auto")
    name = _name_in(locale, code) or locale.display_name or code
    return Language(code, name[0].title() + name[1:], locale.text_direction)


def language_name(language: str) -> str:
    """As the visitor's language writes it within a sentence."""
    return _name_in(Locale(_current.get()), language) or language


def _name_in(locale: Locale, code: str) -> str:
    """Without the bracket of "kurdî (kurmancî)", since Sorani is often filed under that code."""
    name = locale.languages.get(standard_code(code).replace("-", "_"), "")
    return str(name if "-" in code else name.partition(" (")[0])


def other_languages() -> list[tuple[str, str]]:
    """What the visitor can switch to: each language's code, and its name for itself."""
    return [(code, language_of(code).own_name) for code in LANGUAGES if code != _current.get()]


@contextmanager
def speaking(language: str) -> Iterator[None]:
    token = _current.set(language)
    try:
        yield
    finally:
        _current.reset(token)


def _(message: str) -> str:
    return _translations(_current.get()).gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _translations(_current.get()).ngettext(singular, plural, count)


def localized(texts: Mapping[str, str]) -> str:
    """Pick from a text that is kept per language, such as a character's name."""
    return texts.get(_current.get()) or texts.get(SWEDISH, "")
