"""Adding, copying and moving scenarios."""

from collections.abc import Sequence
from dataclasses import asdict
from datetime import datetime
from itertools import count, islice

from sqlalchemy import func, insert, update
from sqlmodel import Session, col, select

from app.db.tables.library import Revision, Scenario
from app.library.scenario import ScenarioText
from app.library.transfer.pairing import OUR_KEY


def add_scenarios(
    session: Session, set_id: int, texts: Sequence[ScenarioText], author: str, now: datetime
) -> list[int]:
    """Last in the set. Many rows a statement, since a whole set may be copied."""
    if not texts:
        return []
    places = _free_places(session, set_id, len(texts))
    rows = [{"set_id": set_id, "key": key, "position": position} for key, position in places]
    scenario, revision = Scenario.core(), Revision.core()
    stored = session.execute(insert(scenario).returning(scenario.c.key, scenario.c.id), rows)
    by_key = dict(stored.all())
    ids = [by_key[key] for key, _position in places]
    revisions = [
        asdict(text) | {"scenario_id": scenario_id, "author": author, "saved_at": now}
        for scenario_id, text in zip(ids, texts, strict=True)
    ]
    saving = insert(revision).returning(revision.c.scenario_id, revision.c.id)
    saved = session.execute(saving, revisions)
    session.execute(update(Scenario), [{"id": owner, "revision_id": new} for owner, new in saved])
    return ids


def move_scenario(session: Session, scenario: Scenario, set_id: int) -> None:
    """It takes its history along, and leaves a trace: a removed row under its old key.

    The trace is what stops an upgrade, or an old file, from putting it back. It is known by
    pointing at a revision that is not its own.
    """
    trace = Scenario(removed=True, **scenario.model_dump(exclude={"id", "removed"}))
    if earlier := _trace_of(session, scenario, set_id):
        place = earlier.model_dump(include={"key", "position", "shipped_hash"})
        session.delete(earlier)
        session.flush()
    else:
        ((key, position),) = _free_places(session, set_id, 1)
        place = {"key": key, "position": position, "shipped_hash": None}
    scenario.sqlmodel_update(place | {"set_id": set_id})
    session.flush()
    session.add(trace)


def _trace_of(session: Session, scenario: Scenario, set_id: int) -> Scenario | None:
    its_revisions = select(Revision.id).where(Revision.scenario_id == scenario.id)
    pointing = select(Scenario).where(col(Scenario.revision_id).in_(its_revisions))
    return session.exec(pointing.where(Scenario.set_id == set_id)).first()


def _free_places(session: Session, set_id: int, wanted: int) -> list[tuple[str, int]]:
    """Keys and positions after the set's last."""
    in_set = col(Scenario.set_id) == set_id
    taken = set(session.exec(select(Scenario.key).where(in_set)))
    last = session.exec(select(func.max(Scenario.position)).where(in_set)).one() or 0
    # The set's number is in the key, so that no row of another set's export is taken for this one.
    places = ((f"{OUR_KEY}{set_id}-{position}", position) for position in count(last + 1))
    return list(islice((place for place in places if place[0] not in taken), wanted))
