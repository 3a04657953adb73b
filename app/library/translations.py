"""Storing scenarios' translations, and reading those that are offered beside a scenario."""

import tomllib
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple, Self

from sqlalchemy import ColumnElement, bindparam, delete, func, insert, select
from sqlmodel import Session

from app.db import Database, among
from app.db.cache import Cache
from app.db.tables.library import Revision, Scenario, ScenarioSet
from app.db.tables.translations import EarlierTranslation, ScenarioTranslation, TermTranslation
from app.i18n import _
from app.library.faults import Fault
from app.library.revisions import read_revisions
from app.library.scenario import MAX_TEXT, MAX_TITLE, TRANSLATED_FIELDS, ScenarioText

MAX_LANGUAGES = 12  # for one scenario: all are offered beside it, on one screen

_table, _earlier = ScenarioTranslation.core(), EarlierTranslation.core()
_scenario, _set = Scenario.core().c, ScenarioSet.core().c
_IT = (_table.c.scenario_id == bindparam("scenario"), _table.c.language == bindparam("code"))
_DELETE = delete(_table).where(*_IT)
_KEEP = insert(_earlier).from_select(
    _earlier.c.keys(), select(*(_table.c[column.name] for column in _earlier.c)).where(*_IT)
)
# A scenario that is moved to a set of another language may have a translation into that language.
_IN_USE = select(_table).where(
    _table.c.scenario_id == _scenario.id,
    _scenario.set_id == _set.id,
    _table.c.language != _set.language,
)
# Any save of one of a scenario's translations raises this sum.
_SAVES = select(func.coalesce(func.sum(_table.c.version), 0)).where(
    _table.c.scenario_id == bindparam("scenario")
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
        """Whether it was made from the current wording, and so may be shown to children."""
        return not self.outdated_fields(scenario)


# Replaces a removed translation, so that an upgrade does not bring it back.
REMOVED = Translation({}, {})

ByScenario = defaultdict[int, dict[str, Translation]]  # by the scenario's id, then by language


def translation_faults(texts: Mapping[str, str]) -> Iterator[Fault]:
    for field, text in texts.items():
        if len(text) > (limit := MAX_TITLE if field == "title" else MAX_TEXT):
            message = _("Texten har %(length)s tecken. Den får ha högst %(limit)s.")
            yield Fault(field, message % {"length": len(text), "limit": limit})


def translations_in_set(session: Session, set_id: int) -> ByScenario:
    """A set's translations, including outdated ones and those of removed scenarios."""
    return _read(session, _scenario.set_id == set_id)


def translations_of(session: Session, scenario_ids: Collection[int]) -> ByScenario:
    """These scenarios' translations, including outdated ones."""
    return _read(session, among(_table.c.scenario_id, scenario_ids))


def _read(session: Session, condition: ColumnElement[bool]) -> ByScenario:
    found = ByScenario(dict)
    for row in session.execute(_IN_USE.where(condition).order_by(_table.c.language)):
        if row.texts:
            translation = Translation(row.texts, row.original, row.model_written)
            found[row.scenario_id][row.language] = translation
    return found


def save_translations(
    session: Session,
    translations: Mapping[tuple[int, str], Translation],
    author: str,
    now: datetime,
) -> None:
    """A new version of each, by scenario id and language. Those that we ship have no `author`."""
    if not translations:
        return
    stored = select(*_table.c["scenario_id", "language", "version"]).where(
        among(_table.c.scenario_id, {owner for owner, _code in translations})
    )
    versions = {(owner, code): version for owner, code, version in session.execute(stored)}
    replaced = [{"scenario": key[0], "code": key[1]} for key in translations if key in versions]
    if replaced:
        session.execute(_KEEP, replaced)
        session.execute(_DELETE, replaced)
    rows = [
        {
            "scenario_id": scenario_id,
            "language": language,
            "version": versions.get((scenario_id, language), 0) + 1,
            "texts": translation.texts,
            "original": translation.original,
            "model_written": translation.model_written,
            "author": author,
            "saved_at": now,
            "shipped": not author,
        }
        for (scenario_id, language), translation in translations.items()
    ]
    session.execute(insert(_table), rows)
    forget_offered()


def earlier_versions(session: Session, scenario_id: int, language: str) -> list[EarlierTranslation]:
    """The newest first, without the empty ones that stand for a removal."""
    query = select(EarlierTranslation).filter_by(scenario_id=scenario_id, language=language)
    return [row for row in session.scalars(query.order_by(_earlier.c.version.desc())) if row.texts]


def rewritten_in(
    language: str, scenario: ScenarioText, translations: Mapping[str, Translation], source: str
) -> tuple[ScenarioText, dict[str, Translation]]:
    """A scenario in `source` and its translations, for a set in `language`.

    Its translation into that language, if it is up to date, changes places with the original.
    """
    others = {code: each for code, each in translations.items() if code != language}
    if language not in translations or not translations[language].fits(scenario):
        return scenario, others
    texts = translations[language].texts
    rewritten = scenario.changed(**texts)
    others[source] = Translation.of(scenario, {field: getattr(scenario, field) for field in texts})
    return rewritten, {
        code: Translation.of(rewritten, each.texts, model_written=each.model_written)
        if each.fits(scenario)
        else each
        for code, each in others.items()
    }


Terms = Mapping[str, Mapping[str, str]]  # by language, then by Swedish wording


@cache
def shipped_terms() -> Terms:
    return tomllib.loads(Path(__file__).with_name("terms.toml").read_text(encoding="utf-8"))


def read_terms(session: Session) -> Terms:
    terms = {language: dict(texts) for language, texts in shipped_terms().items()}
    for row in session.scalars(select(TermTranslation)):
        terms.setdefault(row.language, {})[row.original] = row.text
    return terms


@dataclass(frozen=True)
class Offered:
    """The translations that may be shown beside one revision."""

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


class _Recent(NamedTuple):
    offered: Offered
    scenario_id: int | None
    saves: int


_recent = Cache[int, _Recent](2000, seconds=5 * 60)  # so that most taps need no query


def recently_offered(
    database: Database, revision_id: int, *, refresh: bool, dealt: bool = False
) -> Offered:
    """A revision's translations, from the cache.

    When the scenario is being `dealt`, one small query checks whether another worker has saved
    since.
    """
    recent = None if refresh else _recent.get(database, revision_id)
    if recent and not dealt:
        return recent.offered
    with database.read() as session:
        owner = recent.scenario_id if recent else session.get_one(Revision, revision_id).scenario_id
        saves = session.connection().execute(_SAVES, {"scenario": owner}).scalar_one()
    if not recent or recent.saves != saves:
        recent = _Recent(read_offered(database, [revision_id])[revision_id], owner, saves)
        _recent.put(database, revision_id, recent)
    return recent.offered


def forget_offered() -> None:
    """Call it when a translation or a term is saved."""
    _recent.clear()
