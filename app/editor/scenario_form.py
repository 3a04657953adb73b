"""Saving a scenario's form without losing another admin's save."""

from dataclasses import dataclass
from datetime import datetime

from sqlmodel import Session

from app.db.tables.library import Revision
from app.editor.scenarios import scenario_or_404
from app.editor.violence_types import ViolenceTypes
from app.library.faults import faults
from app.library.revisions import save_revision, text_of
from app.library.scenario import ScenarioText
from app.library.scenario_form import ScenarioForm
from app.web.merging import checksums, merge


def as_typed(scenario: ScenarioText, types: ViolenceTypes) -> ScenarioText:
    """What an untouched form would send, so that opening and saving is no edit."""
    return ScenarioForm.showing(scenario, 0).content(types.names)


def errors_in(scenario: ScenarioText, types: ViolenceTypes) -> dict[str, str]:
    return dict(faults(scenario, types.tickable))


@dataclass(frozen=True)
class Conflict:
    """Someone saved after the form was opened."""

    theirs: Revision
    mine: ScenarioText
    both: ScenarioText


def save_edit(
    session: Session,
    scenario_id: int,
    form: ScenarioForm,
    types: ViolenceTypes,
    author: str,
    now: datetime,
) -> Conflict | None:
    scenario, current = scenario_or_404(session, scenario_id)
    mine, theirs = form.content(types.names), as_typed(text_of(current), types)
    if mine == theirs:
        return None
    if form.based_on != current.id:
        original = session.get(Revision, form.based_on) or current
        as_opened = checksums(dict(as_typed(text_of(original), types)))
        both = merge(as_opened, dict(mine), dict(theirs)).values
        return Conflict(current, mine, mine.changed(**both))
    save_revision(session, scenario, mine, author, now)
    return None
