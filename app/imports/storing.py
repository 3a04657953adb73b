"""Carrying out a plan."""

import hashlib
from datetime import datetime

from sqlmodel import Session, col, select

from app.db.tables.library import Scenario, ScenarioSet
from app.imports.plan import Plan, Step
from app.library.in_bulk import OUR_KEY, reserve_places, save_revisions
from app.library.set_file import SetFile
from app.library.sets import add_set
from app.text import clean

_DETAILS = {"description", "language", "min_age", "max_age", "model_written", "reviewed_by"}


def changed_details(stored: ScenarioSet, file: SetFile | None) -> dict[str, object]:
    """What a .toml file says about the set itself, where the set says otherwise."""
    stated = file.model_dump(include=_DETAILS, exclude_unset=True) if file else {}
    old = stored.model_dump(include=_DETAILS)
    old |= {name: clean(value) for name, value in old.items() if isinstance(value, str)}
    return {name: value for name, value in stated.items() if old[name] != value}


def store(
    session: Session, plan: Plan, details: SetFile | None, author: str, now: datetime
) -> ScenarioSet:
    slug = details.slug if details and details.name == plan.name else ""
    into = plan.into or add_set(session, plan.name, slug)
    into.sqlmodel_update(changed_details(into, details))
    added = plan.having("added")
    ids = reserve_places(session, into.id, _free_places(session, into.id, added))
    texts = {scenario_id: step.content for scenario_id, step in zip(ids, added, strict=True)}
    texts |= {step.stored.id: step.content for step in plan.having("changed") if step.stored}
    save_revisions(session, texts, author, now)
    return into


def _free_places(session: Session, set_id: int, steps: list[Step]) -> list[tuple[str, int]]:
    query = select(Scenario.key, Scenario.position).where(col(Scenario.set_id) == set_id)
    positions = dict(session.exec(query).all())
    last, taken = max(positions.values(), default=0), set(positions)
    return [(_claim_key(step, taken), position) for position, step in enumerate(steps, last + 1)]


def _claim_key(step: Step, taken: set[str]) -> str:
    key = step.row.id
    while not key or key in taken:
        seed = f"{key}{len(taken)}{step.content.text}"
        key = OUR_KEY + hashlib.sha256(seed.encode()).hexdigest()[:8]
    taken.add(key)
    return key
