"""Saving a scenario without losing another admin's save, or storing a double click twice."""

from dataclasses import dataclass
from datetime import datetime

from sqlmodel import Session, col, select

from app.db.tables.library import Revision, Scenario
from app.editor.comparing import merged
from app.editor.contents import Marks
from app.editor.finding import find_scenario
from app.editor.scenario_form import ScenarioForm, as_typed
from app.editor.scenarios import add_scenarios
from app.library.revisions import save_revision, text_of
from app.library.scenario import ScenarioText


@dataclass(frozen=True)
class Clash:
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
    session: Session, scenario_id: int, form: ScenarioForm, marks: Marks, author: str, now: datetime
) -> Clash | None:
    scenario, current = find_scenario(session, scenario_id)
    mine, theirs = form.content(marks), as_typed(text_of(current), marks)
    if mine == theirs:
        return None
    if form.based_on != current.id:
        original = session.get(Revision, form.based_on) or current
        return Clash(current, mine, merged(as_typed(text_of(original), marks), mine, theirs))
    save_revision(session, scenario, mine, author, now)
    return None
