"""The scenarios that a facilitator writes for one lesson."""

from collections.abc import Iterator

from pydantic import BaseModel, Field

from app.db.tables.library import ViolenceType
from app.i18n import _
from app.library.faults import faults
from app.library.scenario import ScenarioText
from app.web.forms import Line, Paragraphs

MAX_OWN = 10


class OwnScenariosForm(BaseModel):
    own_text: list[Paragraphs] = Field(default=[], max_length=MAX_OWN)
    own_question: list[Line] = Field(default=[], max_length=MAX_OWN)
    own_types: list[Line] = Field(default=[], max_length=MAX_OWN * 50)  # "3:verbal"

    def own(self, types: list[ViolenceType]) -> dict[int, ScenarioText]:
        """Those with anything filled in, by their number on the page."""
        texts, questions = dict(enumerate(self.own_text, 1)), dict(enumerate(self.own_question, 1))
        typed = {
            number: ScenarioText(
                text=texts.get(number, ""),
                question=questions.get(number, ""),
                required=tuple(t.key for t in types if f"{number}:{t.key}" in self.own_types),
            )
            for number in range(1, MAX_OWN + 1)
        }
        return {n: own for n, own in typed.items() if own.text or own.question or own.required}


def own_faults(
    own: dict[int, ScenarioText], types: list[ViolenceType], *, sensitive_allowed: bool
) -> Iterator[tuple[str, str]]:
    """Each as the id of the scenario's text field, and a message."""
    for number, scenario in own.items():
        messages = [fault.message for fault in faults(scenario, [kind.key for kind in types])]
        if not sensitive_allowed and scenario.is_sensitive([t.key for t in types if t.sensitive]):
            messages.append(
                _("Det är känsligt. Kryssa i ”Ta med känsliga ämnen” för att spela det.")
            )
        if messages:
            message = _("Eget scenario %(number)s: %(fault)s")
            yield f"own-text-{number}", message % {"number": number, "fault": " ".join(messages)}
