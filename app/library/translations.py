"""Storing and reading scenarios' translations, which share their scenario's answer."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import Self

from sqlalchemy import ColumnElement, bindparam, delete, insert, select
from sqlmodel import Session

from app.db.tables.library import Scenario
from app.db.tables.translations import ScenarioTranslation
from app.i18n import _
from app.library.faults import Fault
from app.library.scenario import MAX_TEXT, MAX_TITLE, TRANSLATED_FIELDS, ScenarioText

MAX_LANGUAGES = 12  # for one scenario: all are offered beside it, on one screen
_LANGUAGE_CODE = re.compile(r"([a-z]{2,3})(?:[-_]([a-z]{4}))?(?:[-_]([a-z]{2}))?")
_IDS_PER_QUERY = 5000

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
    ids, found = list(scenario_ids), ByScenario(dict)
    for start in range(0, len(ids), _IDS_PER_QUERY):
        found |= _read(session, _table.c.scenario_id.in_(ids[start : start + _IDS_PER_QUERY]))
    return found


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
