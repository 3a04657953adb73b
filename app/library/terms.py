"""The terms: texts that all sets share, which admins translate once for each language."""

from collections.abc import Mapping
from hashlib import blake2s

from sqlalchemy import select
from sqlmodel import Session

from app.db.tables.library import HelpContact, ViolenceType
from app.db.tables.translations import TermTranslation
from app.i18n import SWEDISH, _, language_name
from app.library.lists import in_use
from app.library.translation_languages import translated_languages
from app.library.translations import (
    forget_offered,
    read_terms,
)
from app.library.turn_words import shared_wordings
from app.settings import LANGUAGES

MAX_TERM = 300
TERM_KEY = "term:"


def earlier_terms(session: Session, language: str) -> dict[str, list[str]]:
    """By Swedish wording: the translations that have been replaced, oldest first."""
    rows = session.scalars(select(TermTranslation).filter_by(language=language))
    return {row.original: row.earlier for row in rows}


def term_key(original: str) -> str:
    """Stands for a term's wording in a form or a file."""
    return TERM_KEY + blake2s(original.encode(), digest_size=4).hexdigest()


def term_fault(text: str) -> str | None:
    message = _("Texten har %(length)s tecken. Den får ha högst %(limit)s.")
    return message % {"length": len(text), "limit": MAX_TERM} if len(text) > MAX_TERM else None


def save_terms(session: Session, language: str, texts: Mapping[str, str]) -> None:
    """By Swedish wording. An empty text hides the one that we ship."""
    earlier, current = earlier_terms(session, language), read_terms(session).get(language, {})
    for original, text in texts.items():
        replaced = dict.fromkeys([*earlier.get(original, ()), current.get(original, "")])
        kept = [each for each in replaced if each not in ("", text)]
        session.merge(
            TermTranslation(language=language, original=original, text=text, earlier=kept)
        )
    forget_offered()


def all_terms(session: Session) -> list[str]:
    """In Swedish, as the terms page and a translator's file list them."""
    terms = [term for kind in in_use(session, ViolenceType) for term in terms_of(kind)]
    terms += shared_wordings()
    terms += [term for contact in in_use(session, HelpContact) for term in terms_of(contact)]
    return list(dict.fromkeys(terms))


def terms_of(part: ViolenceType | HelpContact) -> list[str]:
    return [text[SWEDISH] for text in (part.name, part.description) if text.get(SWEDISH)]


def languages_lacking(session: Session) -> dict[str, dict[str, str]]:
    """For each new or reworded type, by key: the codes and names of the languages that lack it."""
    terms = read_terms(session)
    codes = [code for code in translated_languages(session) if code not in LANGUAGES]
    lacking = {}
    for kind in in_use(session, ViolenceType):
        without = [c for c in codes if not all(map(terms.get(c, {}).get, terms_of(kind)))]
        if any(code in terms for code in without):  # a language with no terms yet lacks them all
            lacking[kind.key] = {code: language_name(code) for code in without}
    return lacking
