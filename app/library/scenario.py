"""What a scenario says, wherever it is kept: in a revision, a file or a form."""

from collections.abc import Collection
from dataclasses import dataclass

MAX_TEXT = 1000
MAX_TITLE = 100

# A spreadsheet has no column for "sensitive", so the topic's name has to say it.
SENSITIVE_TOPICS = frozenset(
    {
        "hemma",
        "våld hemma",
        "våld i hemmet",
        "kroppens gränser",
        "sexuellt",
        "sexuellt våld",
        "känsligt",
        "violence at home",
        "body boundaries",
        "sensitive",
    }
)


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
