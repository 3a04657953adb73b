"""A scenario's form, and saving it without losing another admin's save."""

import re
from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Self

from pydantic import BaseModel, Field
from sqlmodel import Session, col, select

from app.db.tables.library import Revision, Scenario
from app.editor.conflicts import merged
from app.editor.scenarios import ViolenceTypes, add_scenarios, scenario_or_404
from app.library.faults import faults
from app.library.revisions import save_revision, text_of
from app.library.scenario import ScenarioText
from app.web.forms import Line, Number, Paragraphs


class ScenarioForm(BaseModel):
    """It has no limits of its own: a text that is too long comes back to be shortened."""

    title: Line = ""
    text: Paragraphs = ""
    required: list[Line] = Field(default=[])
    accepted: list[Line] = Field(default=[])
    explanation: Paragraphs = ""
    direct: Paragraphs = ""
    distract: Paragraphs = ""
    cooperate: Paragraphs = ""
    afterwards: Paragraphs = ""
    question: Paragraphs = ""
    topics: Line = ""
    based_on: Number = 0  # the revision that the form was filled from
    action: Line = "save"  # or "preview", or "save_and_add"

    @classmethod
    def showing(cls, scenario: ScenarioText, based_on: int) -> Self:
        shown = asdict(scenario) | {"topics": ", ".join(scenario.topics), "based_on": based_on}
        return cls.model_validate(shown)

    def content(self, types: ViolenceTypes) -> ScenarioText:
        keys = [kind.key for kind in types.all]
        required = tuple(key for key in keys if key in self.required)
        return ScenarioText(
            required=required,
            accepted=tuple(key for key in keys if key in self.accepted and key not in required),
            topics=split_topics(self.topics),
            **self.model_dump(exclude={"required", "accepted", "topics", "based_on", "action"}),
        )


def split_topics(typed: str) -> tuple[str, ...]:
    """Each once, whatever its letter case."""
    topics: dict[str, str] = {}
    for topic in filter(None, map(str.strip, re.split("[,;]", typed))):
        topics.setdefault(topic.casefold(), topic)
    return tuple(topics.values())


def as_typed(scenario: ScenarioText, types: ViolenceTypes) -> ScenarioText:
    """What an untouched form would send, so that opening and saving is no edit."""
    return ScenarioForm.showing(scenario, 0).content(types)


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
    mine, theirs = form.content(types), as_typed(text_of(current), types)
    if mine == theirs:
        return None
    if form.based_on != current.id:
        original = session.get(Revision, form.based_on) or current
        return Conflict(current, mine, merged(as_typed(text_of(original), types), mine, theirs))
    save_revision(session, scenario, mine, author, now)
    return None
