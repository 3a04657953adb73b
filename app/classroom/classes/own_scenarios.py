"""A class's own scenarios. Each version is a revision outside any set, and the first is its id.

A pupil's story may be true. With no set, none reaches a public page or the statistics.
"""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import exists, func
from sqlmodel import Session, col, delete, select, update

from app.db import among
from app.db.tables.classroom import Encounter
from app.db.tables.library import Revision
from app.db.tables.plans import OwnScenarioVersion
from app.i18n import _
from app.library.revisions import (
    add_loose_revision,
    blank_loose_revisions,
    delete_loose_revisions,
    text_of,
)
from app.library.scenario import ScenarioText
from app.library.topics import read_sensitivity

MAX_OWN = 50  # in a class

_Version = OwnScenarioVersion


class OwnScenario(NamedTuple):
    revision_id: int
    text: ScenarioText
    sensitive: bool


def own_scenarios_of(session: Session, class_id: int | None) -> dict[int, OwnScenario]:
    """By id, the oldest first."""
    if class_id is None:
        return {}
    latest = (
        select(func.max(_Version.revision_id))
        .where(_Version.class_id == class_id, ~col(_Version.erased))
        .group_by(col(_Version.first_revision_id))
    )
    query = (
        select(_Version.first_revision_id, Revision)
        .where(Revision.id == _Version.revision_id, col(Revision.id).in_(latest))
        .order_by(col(_Version.first_revision_id))
    )
    texts = [(number, revision.id, text_of(revision)) for number, revision in session.exec(query)]
    if not texts:
        return {}
    rule = read_sensitivity(session)
    return {number: OwnScenario(revision, text, rule.of(text)) for number, revision, text in texts}


def current_own_revisions(session: Session, ids: Sequence[int], class_id: int | None) -> list[int]:
    """The current revisions, without those that are erased or belong to another class.

    A lesson from 1.0.0 or 1.1.0 may have scenarios that no class keeps. They never change.
    """
    if not ids:
        return []
    query = select(_Version).where(among(col(_Version.first_revision_id), ids))
    latest: dict[int, int | None] = dict(zip(ids, ids, strict=True))
    for version in session.exec(query.order_by(col(_Version.revision_id))):
        usable = version.class_id == class_id and not version.erased
        latest[version.first_revision_id] = version.revision_id if usable else None
    return [revision for revision in latest.values() if revision]


def kept_by_no_class(session: Session, ids: Sequence[int]) -> set[int]:
    kept = select(_Version.revision_id).where(among(col(_Version.revision_id), ids))
    return set(ids).difference(session.exec(kept)) if ids else set()


def save_own_scenario(
    session: Session, class_id: int, number: int, text: ScenarioText, now: datetime
) -> int:
    """Adds a version of the one with this id, or with 0 a new one. Returns its id."""
    revision = add_loose_revision(session, text, now)
    first = number or revision
    session.add(_Version(revision_id=revision, first_revision_id=first, class_id=class_id))
    return first


def erase_own_scenario(session: Session, class_id: int, number: int) -> None:
    """The revisions stay, without their words, so that the matches which dealt them still open."""
    versions = {"class_id": class_id, "first_revision_id": number}
    ids = session.exec(select(_Version.revision_id).filter_by(**versions)).all()
    session.exec(update(_Version).filter_by(**versions).values(erased=True))
    blank_loose_revisions(session, ids, _("Scenariot är raderat."))


def delete_own_scenarios(session: Session, class_id: int) -> None:
    """Deletes a class's own scenarios. Call it after deleting the class's lessons.

    A revision that was dealt in a lesson which has moved to another class is only blanked.
    """
    session.flush()
    ids = session.exec(select(_Version.revision_id).filter_by(class_id=class_id)).all()
    blank_loose_revisions(session, ids, _("Scenariot är raderat."))
    dealt = exists().where(col(Encounter.revision_id) == _Version.revision_id)
    query = select(_Version.revision_id).filter_by(class_id=class_id).where(~dealt)
    unused = session.exec(query).all()
    delete_loose_revisions(session, unused)
    session.exec(delete(_Version).where(among(col(_Version.revision_id), unused)))
    session.exec(update(_Version).filter_by(class_id=class_id).values(erased=True))
