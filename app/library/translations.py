"""Storing and reading translations: of scenarios, and of the terms that all scenarios share."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Self

from sqlalchemy import ColumnElement, String, bindparam, cast, delete, insert, select
from sqlmodel import Session

from app.db import Database, among
from app.db.cache import Cache
from app.db.tables.library import Revision, Scenario
from app.db.tables.translations import ScenarioTranslation, TermTranslation
from app.i18n import _
from app.library.faults import Fault
from app.library.revisions import read_revisions
from app.library.scenario import MAX_TEXT, MAX_TITLE, TRANSLATED_FIELDS, ScenarioText

MAX_LANGUAGES = 12  # for one scenario: all are offered beside it, on one screen
_LANGUAGE_CODE = re.compile(r"([a-z]{2,3})(?:[-_]([a-z]{4}))?(?:[-_]([a-z]{2}))?")

_table = ScenarioTranslation.core()
_DELETE = delete(_table).where(
    _table.c.scenario_id == bindparam("scenario"), _table.c.language == bindparam("code")
)


@dataclass(frozen=True, slots=True)
class Translation:
    texts: Mapping[str, str]  # by field; one that is not translated is left out
    original: Mapping[str, str]  # what those fields said when it was written or confirmed
    model_written: bool = False

    @classmethod
    def of(
        cls, scenario: ScenarioText, texts: Mapping[str, str], *, model_written: bool = False
    ) -> Self:
        filled = {field: texts[field] for field in TRANSLATED_FIELDS if texts.get(field)}
        return cls(filled, {field: getattr(scenario, field) for field in filled}, model_written)

    def outdated_fields(self, scenario: ScenarioText) -> list[str]:
        return [field for field, was in self.original.items() if getattr(scenario, field) != was]

    def fits(self, scenario: ScenarioText) -> bool:
        """Whether children may see it. A new answer or topic outdates no translation."""
        return not self.outdated_fields(scenario)


REMOVED = Translation({}, {})  # stored in its place, so that an upgrade does not bring it back

ByScenario = defaultdict[int, dict[str, Translation]]  # by the scenario's id, then by language


def language_code(typed: str) -> str | None:
    """As HTML writes it ("so", "zh-Hant", "pt-BR"), or None if it is no code."""
    if (parts := _LANGUAGE_CODE.fullmatch(typed.strip().lower())) is None:
        return None
    language, script, region = parts.groups("")
    return "-".join(part for part in (language, script.title(), region.upper()) if part)


def translation_faults(texts: Mapping[str, str]) -> Iterator[Fault]:
    for field, text in texts.items():
        if len(text) > (limit := MAX_TITLE if field == "title" else MAX_TEXT):
            message = _("Texten har %(length)s tecken. Den får ha högst %(limit)s.")
            yield Fault(field, message % {"length": len(text), "limit": limit})


def translations_in_set(session: Session, set_id: int) -> ByScenario:
    """Outdated ones too, and those of removed scenarios."""
    scenario = Scenario.core().c
    in_set = select(scenario.id).where(scenario.set_id == set_id)
    return _read(session, _table.c.scenario_id.in_(in_set))


def translations_of(session: Session, scenario_ids: Collection[int]) -> ByScenario:
    """Outdated ones too."""
    return _read(session, among(_table.c.scenario_id, scenario_ids))


def _read(session: Session, condition: ColumnElement[bool]) -> ByScenario:
    found = ByScenario(dict)
    for row in session.execute(select(_table).where(condition).order_by(_table.c.language)):
        if row.texts:
            translation = Translation(row.texts, row.original, row.model_written)
            found[row.scenario_id][row.language] = translation
    return found


def save_translations(
    session: Session, translations: Mapping[tuple[int, str], Translation], *, shipped: bool = False
) -> None:
    """Add or replace, by scenario id and language. Pass only what has changed."""
    if not translations:
        return
    session.execute(_DELETE, [{"scenario": owner, "code": code} for owner, code in translations])
    rows = [
        {
            "scenario_id": scenario_id,
            "language": language,
            "texts": translation.texts,
            "original": translation.original,
            "model_written": translation.model_written,
            "shipped": shipped,
        }
        for (scenario_id, language), translation in translations.items()
    ]
    session.execute(insert(_table), rows)
    _recent.clear()


def copy_translations(session: Session, copies: Mapping[int, int]) -> None:
    """`copies` gives the id of each scenario's copy. What was outdated stays so."""
    save_translations(
        session,
        {
            (copies[scenario_id], language): translation
            for scenario_id, languages in translations_of(session, copies).items()
            for language, translation in languages.items()
        },
    )


def translation_languages(database: Database) -> list[str]:
    with database.read() as session:
        return translated_languages(session)


def translated_languages(session: Session) -> list[str]:
    """Every language that some scenario is translated into."""
    translated = cast(_table.c.texts, String) != "{}"
    return sorted(session.scalars(select(_table.c.language).where(translated).distinct()))


# Terms are the names and descriptions of the types of violence and of the strategies.

Terms = Mapping[str, Mapping[str, str]]  # by language, then by Swedish wording


@cache
def shipped_terms() -> Terms:
    return tomllib.loads(Path(__file__).with_name("terms.toml").read_text(encoding="utf-8"))


def read_terms(session: Session) -> Terms:
    terms = {language: dict(texts) for language, texts in shipped_terms().items()}
    for row in session.scalars(select(TermTranslation)):
        terms.setdefault(row.language, {})[row.original] = row.text
    return terms


def save_terms(session: Session, language: str, texts: Mapping[str, str]) -> None:
    """By Swedish wording. An empty text hides the one that we ship."""
    for original, text in texts.items():
        session.merge(TermTranslation(language=language, original=original, text=text))
    _recent.clear()


@dataclass(frozen=True)
class Offered:
    """What children may be shown beside one revision."""

    translations: Mapping[str, Translation]  # by language
    terms: Terms

    @cached_property
    def texts_hash(self) -> int:
        return hash(repr(self.translations))

    @cached_property
    def terms_hash(self) -> int:
        return hash(repr([(code, self.terms.get(code)) for code in self.translations]))


def read_offered(database: Database, revision_ids: Collection[int]) -> dict[int, Offered]:
    revision = Revision.core().c
    owners = select(revision.id, revision.scenario_id).where(among(revision.id, revision_ids))
    texts = read_revisions(database, revision_ids)
    with database.read() as session:
        scenario_ids = dict(session.execute(owners).all())
        stored = translations_of(session, set(scenario_ids.values()) - {None})
        terms = read_terms(session)
    return {
        each: Offered({code: t for code, t in stored[owner].items() if t.fits(texts[each])}, terms)
        for each, owner in scenario_ids.items()
    }


# So that a tap needs no query. Another worker's save takes this long to reach a tap here.
_recent = Cache[int, Offered](2000, seconds=5 * 60)


def recently_offered(database: Database, revision_id: int, *, refresh: bool) -> Offered:
    if refresh or (offered := _recent.get(database, revision_id)) is None:
        offered = read_offered(database, [revision_id])[revision_id]
        _recent.put(database, revision_id, offered)
    return offered
