"""What a scenario says, wherever it is kept: in a revision, a file or a form."""

from collections.abc import Collection
from typing import Self

from app.db.tables.wording import Wording
from app.rules import Strategy

MAX_TEXT = 1000
MAX_TITLE = 100


# The built-in sets' topics. One that is left out in either language is left out in both.
_TOPICS_IN_ENGLISH = {
    "bilder": "pictures",
    "bråk": "fights",
    "funktionsnedsättning": "disability",
    "grupptryck": "peer pressure",
    "hbtq": "lgbtq",
    "hot": "threats",
    "hån": "mocking",
    "jargong": "banter",
    "kriminella gäng": "criminal gangs",
    "kroppens gränser": "body boundaries",
    "känsligt": "sensitive",
    "lekbråk": "play-fighting",
    "nätet": "online",
    "omklädningsrum": "changing rooms",
    "pengar": "money",
    "rasism": "racism",
    "relationer": "relationships",
    "rykten": "rumours",
    "sexuella bilder": "sexual pictures",
    "slag och knuffar": "hitting and pushing",
    "utanförskap": "exclusion",
    "utseende": "looks",
    "vikt och mat": "weight and eating",
    "vuxna": "adults",
    "våld från vuxna": "violence by adults",
    "våld hemma": "violence at home",
    "våld i relationer": "partner violence",
    "ägodelar": "belongings",
}


def in_both_languages(topics: Collection[str]) -> frozenset[str]:
    pairs = (pair for pair in _TOPICS_IN_ENGLISH.items() if pair[0] in topics or pair[1] in topics)
    return frozenset(topics).union(*pairs)


class ScenarioText(Wording, frozen=True):
    """`required` and `accepted` hold keys of types of violence, and `place` a place's key."""

    text: str
    place: str = ""
    required: tuple[str, ...]
    accepted: tuple[str, ...] = ()
    topics: tuple[str, ...] = ()

    def changed(self, **fields: object) -> Self:
        return self.model_copy(update=fields)

    def is_sensitive(self, sensitive_types: Collection[str]) -> bool:
        return any(key in sensitive_types for key in self.required)


FIELDS = tuple(ScenarioText.model_fields)
TRANSLATED_FIELDS = tuple(Wording.model_fields)
FOLLOW_UPS = {strategy: f"{strategy}_then" for strategy in Strategy}  # the field of each


def follow_ups_of(scenario: ScenarioText) -> dict[Strategy, str]:
    return {strategy: getattr(scenario, field) for strategy, field in FOLLOW_UPS.items()}
