"""Reviews. A set says by whom and when, and each scenario which of its revisions was read."""

from collections.abc import Collection
from datetime import datetime

from sqlalchemy import ColumnElement, and_, false
from sqlmodel import Session, col, func, select, update

from app.db import Database, among
from app.db.tables.library import Revision, Scenario, ScenarioSet

MAX_REVIEWER = 200


def unreviewed_in(set_id: int) -> ColumnElement[bool]:
    """Scenarios that are new or changed since they were reviewed."""
    return and_(
        col(Scenario.set_id) == set_id,
        col(Scenario.removed) == false(),  # `== false()` lets the database use the index
        col(Scenario.reviewed_revision_id) != Scenario.revision_id,
    )


def unreviewed_ids(session: Session, set_id: int) -> set[int]:
    return set(session.exec(select(Scenario.id).where(unreviewed_in(set_id))))


def count_unreviewed(database: Database, set_id: int) -> int:
    """For templates, which ask only about a set that names a reviewer."""
    with database.read() as session:
        return session.exec(select(func.count()).where(unreviewed_in(set_id))).one()


def review_whole_set(
    session: Session, details: ScenarioSet, when: datetime | None, up_to_revision: int | None = None
) -> None:
    """Call it when `reviewed_by` has been filled in or emptied. A file's review has no date."""
    scenarios = update(Scenario).where(col(Scenario.set_id) == details.id)
    if not details.reviewed_by:
        details.reviewed_at = None
        session.exec(scenarios.values(reviewed_revision_id=0))
        return
    details.reviewed_at = when
    if up_to_revision is not None:
        scenarios = scenarios.where(col(Scenario.revision_id) <= up_to_revision)
    scenarios = scenarios.where(~col(Scenario.removed))
    session.exec(scenarios.values(reviewed_revision_id=Scenario.revision_id))


def approve_revisions(session: Session, set_id: int, revision_ids: Collection[int]) -> list[int]:
    """Marks revisions as reviewed, and returns the scenarios that have changed again since."""
    read = select(Scenario, Revision.id).where(
        among(col(Revision.id), revision_ids),
        Scenario.id == Revision.scenario_id,
        Scenario.set_id == set_id,
    )
    rows = session.exec(read).all()
    for scenario, revision_id in rows:
        scenario.reviewed_revision_id = max(scenario.reviewed_revision_id, revision_id)
    return [row.id for row, _id in rows if row.reviewed_revision_id != row.revision_id]


def reviewers_with(session: Session, details: ScenarioSet, name: str) -> str:
    """Earlier reviewers stay named for as long as a text that they approved is in the set."""
    still_approved = select(Scenario.id).where(
        Scenario.set_id == details.id,
        ~col(Scenario.removed),
        Scenario.reviewed_revision_id == Scenario.revision_id,
    )
    if not details.reviewed_by or not session.exec(still_approved.limit(1)).first():
        return name
    if f", {name.casefold()}, " in f", {details.reviewed_by.casefold()}, ":
        return details.reviewed_by
    return f"{details.reviewed_by}, {name}"
