"""Storing and reading a scenario's text. A save adds a revision and changes none."""

from collections.abc import Collection, Iterable
from datetime import datetime

from sqlmodel import Session, col, delete, select, update

from app.db import Database, among
from app.db.cache import Cache
from app.db.tables.library import Revision, Scenario
from app.library.scenario import ScenarioText
from app.library.topics import add_new_topics

_texts = Cache[int, ScenarioText](2000)


def text_of(revision: Revision) -> ScenarioText:
    return ScenarioText.model_validate(revision, from_attributes=True)


def read_revision(database: Database, revision_id: int) -> ScenarioText:
    return read_revisions(database, [revision_id])[revision_id]


def read_revisions(database: Database, ids: Iterable[int]) -> dict[int, ScenarioText]:
    """In one query, or none for those that this worker has read before."""
    cached = {revision_id: _texts.get(database, revision_id) for revision_id in ids}
    if unread := [revision_id for revision_id, text in cached.items() if text is None]:
        with database.read() as session:
            for revision in session.exec(select(Revision).where(among(col(Revision.id), unread))):
                cached[revision.id] = text = text_of(revision)
                # One outside a set is not cached, since any worker may erase it.
                if revision.scenario_id:
                    _texts.put(database, revision.id, text)
    return {revision_id: text for revision_id, text in cached.items() if text}


def current_revisions(session: Session, set_id: int) -> list[tuple[Scenario, Revision]]:
    """A set's scenarios in order, removed ones too."""
    query = (
        select(Scenario, Revision)
        .join(Revision, col(Revision.id) == Scenario.revision_id)
        .where(Scenario.set_id == set_id)
        .order_by(col(Scenario.position), col(Scenario.id))
    )
    return list(session.exec(query))


def save_revision(
    session: Session, scenario: Scenario, text: ScenarioText, author: str, now: datetime
) -> Revision:
    """Make `text` the current one of a new or stored scenario."""
    add_new_topics(session, text.topics)
    session.add(scenario)
    session.flush()
    revision = Revision(scenario_id=scenario.id, author=author, saved_at=now, **dict(text))
    session.add(revision)
    session.flush()
    scenario.revision_id = revision.id
    return revision


def add_loose_revision(session: Session, text: ScenarioText, now: datetime) -> int:
    """A scenario outside any set, such as a class's own."""
    revision = Revision(scenario_id=None, author="", saved_at=now, **dict(text))
    session.add(revision)
    session.flush()
    return revision.id


def blank_loose_revisions(session: Session, ids: Collection[int], instead: str) -> None:
    """Erases the texts of revisions outside a set: the only change that a revision can have.

    The types of violence stay, so that a turn in progress can be finished.
    """
    blank = dict(ScenarioText(text=instead, required=()))
    del blank["required"], blank["accepted"]
    loose = col(Revision.scenario_id).is_(None)
    session.exec(update(Revision).where(loose, among(col(Revision.id), ids)).values(blank))


def delete_loose_revisions(session: Session, ids: Collection[int]) -> None:
    loose = col(Revision.scenario_id).is_(None)
    session.exec(delete(Revision).where(loose, among(col(Revision.id), ids)))
