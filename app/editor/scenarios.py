"""Adding, copying and moving scenarios."""

from collections.abc import Sequence
from datetime import datetime
from itertools import count, islice

from sqlalchemy import func
from sqlmodel import Session, col, select

from app.db.tables.library import Revision, Scenario
from app.library.in_bulk import OUR_KEY, reserve_places, save_revisions
from app.library.scenario import ScenarioText


def add_scenarios(
    session: Session, set_id: int, texts: Sequence[ScenarioText], author: str, now: datetime
) -> list[int]:
    """Last in the set."""
    ids = reserve_places(session, set_id, _free_places(session, set_id, len(texts)))
    save_revisions(session, dict(zip(ids, texts, strict=True)), author, now)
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
