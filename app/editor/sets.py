"""What an admin does with a whole set."""

from datetime import datetime
from itertools import count
from typing import Literal

from sqlalchemy import func
from sqlmodel import Session, delete, select

from app.db.tables.library import ScenarioSet
from app.db.tables.site import TrialLink
from app.editor.placing import copy_scenarios
from app.editor.scenarios import UPDATE_SCENARIO, scenario_rows
from app.i18n import _
from app.library.reviews import review_whole_set
from app.library.sets import MAX_NAME, add_set, all_sets

Change = Literal["publish", "unpublish", "archive", "unarchive", "put_first"]
_COPIED = {"description", "language", "min_age", "max_age", "model_written", "reviewed_by"}


def names_in_use(session: Session) -> set[str]:
    return {name.casefold() for name in session.exec(select(ScenarioSet.name))}


def open_sets_besides(session: Session, set_id: int) -> list[ScenarioSet]:
    return [other for other in all_sets(session) if other.id != set_id and not other.archived]


def change_set(session: Session, details: ScenarioSet, change: Change) -> None:
    match change:
        case "publish":
            details.published, details.archived = True, False
        case "unpublish":
            details.published = False
        case "archive":  # it comes back as a draft, so that restoring never surprises a class
            details.published, details.archived = False, True
            session.exec(delete(TrialLink).filter_by(set_id=details.id))
        case "unarchive":
            details.archived = False
        case "put_first":
            details.position = session.exec(select(func.min(ScenarioSet.position))).one() - 1


def add_copy(session: Session, original: ScenarioSet, author: str, now: datetime) -> ScenarioSet:
    taken = names_in_use(session)
    names = (_name_of_copy(original.name, number) for number in count(1))
    copy = add_set(session, next(name for name in names if name.casefold() not in taken))
    copy.sqlmodel_update(original.model_dump(include=_COPIED))
    rows = [row for row in scenario_rows(session, original.id) if not row.removed]
    ids = copy_scenarios(session, copy.id, {row.id: row.content for row in rows}, author, now)
    review_whole_set(session, copy, original.reviewed_at)
    # An unreviewed scenario is unreviewed in the copy too, and compared with the same earlier text.
    waiting = [
        {"scenario": copied, "reviewed_revision_id": row.reviewed_revision_id}
        for row, copied in zip(rows, ids, strict=True)
        if copy.reviewed_by and not row.reviewed
    ]
    if waiting:
        session.execute(UPDATE_SCENARIO, waiting)
    return copy


def _name_of_copy(name: str, number: int) -> str:
    pattern = _("%(name)s (kopia)") if number == 1 else _("%(name)s (kopia %(number)s)")
    length = MAX_NAME - len(pattern % {"name": "", "number": number})
    return pattern % {"name": name[:length], "number": number}
