"""Saving a scenario's form without losing another admin's save."""

from dataclasses import dataclass
from datetime import datetime

from sqlmodel import Session, col, select

from app.db.tables.library import Revision, Scenario
from app.editor.scenarios import ViolenceTypes, add_scenarios, scenario_or_404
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


def save_new(session: Session, set_id: int, text: ScenarioText, author: str, now: datetime) -> int:
    newest_first = select(Scenario).order_by(col(Scenario.position).desc())
    last = session.exec(newest_first.where(Scenario.set_id == set_id).limit(1)).first()
    if last and not last.removed and text_of(session.get_one(Revision, last.revision_id)) == text:
        return last.id
    return add_scenarios(session, set_id, [text], author, now)[0]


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
