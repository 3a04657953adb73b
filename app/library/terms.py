"""The terms: texts that all sets share, which admins translate once for each language."""

from sqlmodel import Session

from app.db.tables.library import HelpContact, ViolenceType
from app.i18n import SWEDISH, language_name
from app.library.lists import in_use
from app.library.translation_languages import translated_languages
from app.library.translations import read_terms
from app.library.turn_words import shared_wordings
from app.settings import LANGUAGES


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
