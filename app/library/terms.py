"""The terms: texts that all sets share, which admins translate once for each language."""

from collections.abc import Collection

from sqlmodel import Session

from app.db.tables.library import HelpContact, ViolenceType
from app.i18n import SWEDISH
from app.library.lists import in_use
from app.library.translations import read_terms, translated_languages
from app.library.turn_words import shared_wordings
from app.settings import LANGUAGES


def all_terms(session: Session) -> list[str]:
    """In Swedish, as the terms page and a translator's file list them."""
    terms = [term for kind in in_use(session, ViolenceType) for term in type_terms(kind)]
    terms += shared_wordings()
    terms += [contact.description.get(SWEDISH, "") for contact in in_use(session, HelpContact)]
    return list(dict.fromkeys(filter(None, terms)))


def type_terms(kind: ViolenceType) -> list[str]:
    return [text[SWEDISH] for text in (kind.name, kind.description) if text.get(SWEDISH)]


def languages_lacking(session: Session, types: Collection[ViolenceType]) -> dict[str, list[str]]:
    """By each type's key: the languages of translated scenarios that it has no translation into."""
    terms = read_terms(session)
    codes = [code for code in translated_languages(session) if code not in LANGUAGES]
    return {
        kind.key: [c for c in codes if not all(map(terms.get(c, {}).get, type_terms(kind)))]
        for kind in types
    }
