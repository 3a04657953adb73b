"""What a scenario says, wherever it is kept: in a revision, a file or a form."""

from typing import Self

from app.db.tables.wording import Wording
from app.rules import Strategy

MAX_TEXT = 1000
MAX_TITLE = 100


class ScenarioText(Wording, frozen=True):
    """`required` and `accepted` hold keys of types of violence, and `place` a place's key."""

    text: str
    place: str = ""
    required: tuple[str, ...]
    accepted: tuple[str, ...] = ()
    topics: tuple[str, ...] = ()

    def changed(self, **fields: object) -> Self:
        return self.model_copy(update=fields)


FIELDS = tuple(ScenarioText.model_fields)
TRANSLATED_FIELDS = tuple(Wording.model_fields)
FOLLOW_UPS = {strategy: f"{strategy}_then" for strategy in Strategy}  # the field of each


def follow_ups_of(scenario: ScenarioText) -> dict[Strategy, str]:
    return {strategy: getattr(scenario, field) for strategy, field in FOLLOW_UPS.items()}
