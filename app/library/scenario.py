"""What a scenario says, wherever it is kept: in a revision, a file or a form."""

from collections.abc import Collection
from dataclasses import dataclass, fields

MAX_TEXT = 1000
MAX_TITLE = 100

# A spreadsheet has no column for "sensitive", so the topic's name has to say it.
SENSITIVE_TOPICS_IN = {
    "sv": (
        "grooming",
        "hemma",
        "kriminella gäng",
        "kroppens gränser",
        "känsligt",
        "sexuella bilder",
        "sexuellt",
        "sexuellt våld",
        "vikt och mat",
        "våld från vuxna",
        "våld hemma",
        "våld i hemmet",
        "våld i relationer",
    ),
    "en": (
        "body boundaries",
        "criminal gangs",
        "grooming",
        "partner violence",
        "sensitive",
        "sexual pictures",
        "violence at home",
        "violence by adults",
        "weight and eating",
    ),
}
SENSITIVE_TOPICS = frozenset(topic for topics in SENSITIVE_TOPICS_IN.values() for topic in topics)


@dataclass(frozen=True, slots=True, kw_only=True)
class ScenarioText:
    """`required` and `accepted` hold keys of types of violence; the strategies hold examples."""

    title: str = ""
    text: str
    required: tuple[str, ...]
    accepted: tuple[str, ...] = ()
    explanation: str = ""
    direct: str = ""
    distract: str = ""
    cooperate: str = ""
    afterwards: str = ""
    question: str = ""
    topics: tuple[str, ...] = ()

    def is_sensitive(self, sensitive_types: Collection[str]) -> bool:
        return any(key in sensitive_types for key in self.required) or any(
            topic.casefold() in SENSITIVE_TOPICS for topic in self.topics
        )


FIELDS = tuple(field.name for field in fields(ScenarioText))
