"""Carrying out a plan. It writes many rows at a time: one by one, a large file takes too long."""

import hashlib
from datetime import datetime

from sqlalchemy import insert, update
from sqlmodel import Session, col, select

from app.db.tables.library import Revision, Scenario, ScenarioSet
from app.library.set_file import FileScenario, SetFile
from app.library.sets import add_set
from app.library.sheets.words import clean
from app.library.transfer.pairing import OUR_KEY
from app.library.transfer.plan import Plan, Step

_DETAILS = {"description", "language", "min_age", "max_age", "model_written", "reviewed_by"}
_FIELDS = FileScenario.model_fields.keys() - {"id"}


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
    added, changed = plan.having("added"), plan.having("changed")
    ids = _add_scenarios(session, into.id, added)
    ids += [step.stored.id for step in changed if step.stored]
    revisions = [
        {name: getattr(step.content, name) for name in _FIELDS}
        | {"scenario_id": scenario_id, "author": author, "saved_at": now}
        for scenario_id, step in zip(ids, added + changed, strict=True)
    ]
    if revisions:
        table = Revision.core()
        saved = session.execute(insert(table).returning(table.c.scenario_id, table.c.id), revisions)
        current = [{"id": scenario, "revision_id": revision} for scenario, revision in saved]
        session.execute(update(Scenario), current)
    return into


def _add_scenarios(session: Session, set_id: int, steps: list[Step]) -> list[int]:
    if not steps:
        return []
    query = select(Scenario.key, Scenario.position).where(col(Scenario.set_id) == set_id)
    positions = dict(session.exec(query).all())
    last, taken = max(positions.values(), default=0), set(positions)
    keys = [_claim_key(step, taken) for step in steps]
    rows = [
        {"set_id": set_id, "key": key, "position": position}
        for position, key in enumerate(keys, last + 1)
    ]
    table = Scenario.core()
    ids = dict(session.execute(insert(table).returning(table.c.key, table.c.id), rows).all())
    return [ids[key] for key in keys]


def _claim_key(step: Step, taken: set[str]) -> str:
    key = step.row.id
    while not key or key in taken:
        seed = f"{key}{len(taken)}{step.content.text}"
        key = OUR_KEY + hashlib.sha256(seed.encode()).hexdigest()[:8]
    taken.add(key)
    return key
