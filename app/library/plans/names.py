"""A plan names a scenario by its set's slug and its id in files, such as "skolan/kojan"."""

from collections.abc import Sequence

from sqlmodel import Session, col, select

from app.db import among
from app.db.tables.library import Scenario, ScenarioSet


def names_of(session: Session, scenario_ids: Sequence[int]) -> list[str]:
    """In the order given. An id that no scenario has is left out."""
    query = select(Scenario.id, ScenarioSet.slug, Scenario.key).where(
        Scenario.set_id == ScenarioSet.id, among(col(Scenario.id), scenario_ids)
    )
    names = {number: f"{slug}/{key}" for number, slug, key in session.exec(query)}
    return [names[number] for number in scenario_ids if number in names]
