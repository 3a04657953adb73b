"""Scenarios outside any set, such as those that a facilitator writes for one lesson."""

from collections.abc import Collection
from dataclasses import asdict
from datetime import datetime

from sqlmodel import Session, col, delete

from app.db.tables.library import Revision
from app.library.scenario import ScenarioText


def add_loose_revision(session: Session, text: ScenarioText, now: datetime) -> int:
    revision = Revision(scenario_id=None, author="", saved_at=now, **asdict(text))
    session.add(revision)
    session.flush()
    return revision.id


def delete_loose_revisions(session: Session, ids: Collection[int]) -> None:
    loose = col(Revision.scenario_id).is_(None)
    session.exec(delete(Revision).where(loose, col(Revision.id).in_(ids)))
