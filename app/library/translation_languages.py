"""The languages that scenarios are translated into, and choosing another."""

from sqlalchemy import String, cast, select
from sqlmodel import Session

from app.db import Database
from app.db.tables.library import ScenarioSet
from app.db.tables.translations import ScenarioTranslation
from app.i18n import _
from app.languages import find_language, same_language


def translation_languages(database: Database) -> list[str]:
    with database.read() as session:
        return translated_languages(session)


def translated_languages(session: Session) -> list[str]:
    """Every language that some scenario is translated into."""
    stored = ScenarioTranslation.core().c
    translated = cast(stored.texts, String) != "{}"
    return sorted(session.scalars(select(stored.language).where(translated).distinct()))


class LanguageError(Exception):
    """A set cannot be translated into that language. The message says why."""


def language_to_translate(session: Session, scenario_set: ScenarioSet, typed: str) -> str:
    """The code for a name or a code, as the site already writes it if it has the language."""
    known = [scenario_set.language, *translated_languages(session)]
    if (code := typed if typed in known else find_language(typed)) is None:
        raise LanguageError(
            _("Vi känner inte igen språket. Skriv dess namn eller kod, som somaliska eller so.")
        )
    if (code := same_language(code, known)) == scenario_set.language:
        raise LanguageError(_("Setet är redan skrivet på det språket."))
    return code
