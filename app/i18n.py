"""The interface's language. Swedish texts are the message ids; locales/ holds the others."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO

from babel import Locale
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from app.paths import LOCALES
from app.settings import LANGUAGES

SWEDISH = "sv"

_current = ContextVar("language", default=SWEDISH)


@cache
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


@cache
def _own_name(language: str) -> str:
    return (Locale.parse(language).display_name or language).capitalize()


def language_name(language: str) -> str:
    """As the visitor's language writes it within a sentence."""
    return str(Locale(_current.get()).languages.get(language, language))


def other_languages() -> list[tuple[str, str]]:
    """What the visitor can switch to: each language's code, and its name for itself."""
    return [(code, _own_name(code)) for code in LANGUAGES if code != _current.get()]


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
