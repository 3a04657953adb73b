"""A scenario as its form sends it."""

import re
from dataclasses import asdict
from typing import Self

from pydantic import BaseModel, Field

from app.editor.contents import Marks
from app.library.faults import faults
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

    def content(self, marks: Marks) -> ScenarioText:
        keys = [kind.key for kind in marks.types]
        required = tuple(key for key in keys if key in self.required)
        topics: dict[str, str] = {}
        for topic in filter(None, map(str.strip, re.split("[,;]", self.topics))):
            topics.setdefault(topic.casefold(), topic)
        return ScenarioText(
            required=required,
            accepted=tuple(key for key in keys if key in self.accepted and key not in required),
            topics=tuple(topics.values()),
            **self.model_dump(exclude={"required", "accepted", "topics", "based_on", "action"}),
        )


def as_typed(scenario: ScenarioText, marks: Marks) -> ScenarioText:
    """What an untouched form would send, so that opening and saving is no edit."""
    return ScenarioForm.showing(scenario, 0).content(marks)


def errors_in(scenario: ScenarioText, marks: Marks) -> dict[str, str]:
    return dict(faults(scenario, marks.tickable))
