"""The one form in which anyone types a scenario."""

from collections.abc import Iterable
from typing import Self

from pydantic import Field, ValidationInfo, field_validator

from app.db.tables.wording import Wording
from app.library.scenario import FIELDS, TRANSLATED_FIELDS, ScenarioText
from app.library.topics import split_topics
from app.text import tidy_line, tidy_paragraphs
from app.web.forms import Line, Number


class TypedWording(Wording):
    """It has no limits of its own: a text that is too long comes back to be shortened."""

    @field_validator(*TRANSLATED_FIELDS)
    @classmethod
    def _tidied(cls, text: str, field: ValidationInfo) -> str:
        return tidy_line(text) if field.field_name == "title" else tidy_paragraphs(text)


class ScenarioForm(TypedWording):
    place: Line = ""
    required: list[Line] = Field(default=[])
    accepted: list[Line] = Field(default=[])
    topics: Line = ""
    based_on: Number = 0  # the revision that the form was filled from
    action: Line = "save"  # or "preview", or "save_and_add"

    @classmethod
    def showing(cls, scenario: ScenarioText, based_on: int) -> Self:
        shown = dict(scenario) | {"topics": ", ".join(scenario.topics), "based_on": based_on}
        return cls.model_validate(shown)

    def content(self, type_keys: Iterable[str]) -> ScenarioText:
        """`type_keys` are those of the site's types of violence, in their order."""
        ticked = [key for key in type_keys if key in self.required or key in self.accepted]
        return ScenarioText.model_validate(
            self.model_dump(include=set(FIELDS))
            | {
                "required": [key for key in ticked if key in self.required],
                "accepted": [key for key in ticked if key not in self.required],
                "topics": split_topics(self.topics),
            }
        )
