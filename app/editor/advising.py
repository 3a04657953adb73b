"""Asking for advice in ways that stay quick on a set of thousands."""

import heapq

from sqlmodel import Session, col, select

from app.db import Database
from app.db.cache import Cache
from app.db.tables.library import Revision, Scenario, ScenarioSet
from app.editor.advice import Advice, Kind, scenario_advice, set_advice, set_scenarios_advice
from app.editor.contents import Item, Marks
from app.i18n import current_language
from app.library.scenario import ScenarioText

_MOST_TO_COMPARE = 200
_set_advice = Cache[tuple[int, int | None, str], list[Advice]](200)


def on_scenario(
    session: Session, details: ScenarioSet, own_id: int | None, scenario: ScenarioText
) -> list[Advice]:
    """A near-duplicate is looked for among those that share the most words with it."""
    if not scenario.text:
        return []
    query = select(Revision.title, Revision.text).where(
        Revision.id == Scenario.revision_id,
        Scenario.set_id == details.id,
        Scenario.id != own_id,
        ~col(Scenario.removed),
    )
    words = set(scenario.text.lower().split())
    rows = session.exec(query).all()
    nearest = heapq.nlargest(
        _MOST_TO_COMPARE, rows, key=lambda row: len(words.intersection(row[1].lower().split()))
    )
    others = [ScenarioText(title=title, text=text, required=()) for title, text in nearest]
    return scenario_advice(scenario, others, details.min_age)


def on_rows(details: ScenarioSet, kept: list[Item], shown: list[Item]) -> dict[int, list[Advice]]:
    """In a large set, near-duplicates are looked for within the page only.

    Missing parts are left out, since a plain spreadsheet would get them on every row.
    """
    items = kept if len(kept) <= _MOST_TO_COMPARE else shown
    found = set_scenarios_advice({item.id: item.content for item in items}, details.min_age)
    return {
        scenario_id: [each for each in advice if each.kind is not Kind.MISSING_PARTS]
        for scenario_id, advice in found.items()
    }


def on_set(
    database: Database, details: ScenarioSet, texts: list[ScenarioText], marks: Marks
) -> list[Advice]:
    """Cached under all that it depends on, so that paging does not work it out again."""
    types = tuple(kind.model_dump_json() for kind in marks.types)
    key = (hash((*texts, types)), details.min_age, current_language())
    advice = _set_advice.get(database, key)
    if advice is None:
        advice = set_advice(texts, marks.types, details.min_age)
        _set_advice.put(database, key, advice)
    return advice
