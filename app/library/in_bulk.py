"""Storing thousands of scenarios at once. In Core, since the ORM takes seconds over them."""

from collections.abc import Mapping, Sequence
from datetime import datetime

from sqlalchemy import bindparam, insert, update
from sqlmodel import Session

from app.db.tables.library import Revision, Scenario
from app.library.scenario import FIELDS, ScenarioText
from app.library.topics import add_new_topics

OUR_KEY = "auto-"  # starts the id of a scenario that came without one

_scenario, _revision = Scenario.core(), Revision.core()
_ADD_SCENARIO = insert(_scenario).returning(_scenario.c.key, _scenario.c.id)
_ADD_REVISION = insert(_revision).returning(_revision.c.scenario_id, _revision.c.id)
_MAKE_CURRENT = update(_scenario).where(_scenario.c.id == bindparam("scenario"))


def reserve_places(session: Session, set_id: int, places: Sequence[tuple[str, int]]) -> list[int]:
    """A new scenario's id for each key and position. `save_revisions` must give it a text."""
    if not places:
        return []
    rows = [{"set_id": set_id, "key": key, "position": position} for key, position in places]
    ids = dict(session.execute(_ADD_SCENARIO, rows).all())
    return [ids[key] for key, _position in places]


def save_revisions(
    session: Session, texts: Mapping[int, ScenarioText], author: str, now: datetime
) -> None:
    """Make each text the current one of the scenario with that id."""
    if not texts:
        return
    add_new_topics(session, (topic for text in texts.values() for topic in text.topics))
    rows = [
        {name: getattr(text, name) for name in FIELDS}
        | {"scenario_id": scenario_id, "author": author, "saved_at": now}
        for scenario_id, text in texts.items()
    ]
    saved = session.execute(_ADD_REVISION, rows)
    session.execute(
        _MAKE_CURRENT, [{"scenario": owner, "revision_id": new} for owner, new in saved]
    )
