"""What a scenario says, wherever it is kept: in a revision, a file or a form."""

from collections.abc import Collection
from dataclasses import dataclass, fields

from app.text import fold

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
_SENSITIVE_BY_STEM = {fold(topic).rstrip("ta"): topic for topic in SENSITIVE_TOPICS}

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


def sensitive_topic(word: str) -> str:
    """The sensitive topic that is meant, or "": "Känslig" and "kansligt" give "känsligt"."""
    return _SENSITIVE_BY_STEM.get(fold(word).rstrip("ta"), "")


def in_both_languages(topics: Collection[str]) -> frozenset[str]:
    pairs = (pair for pair in _TOPICS_IN_ENGLISH.items() if pair[0] in topics or pair[1] in topics)
    return frozenset(topics).union(*pairs)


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
            map(sensitive_topic, self.topics)
        )


FIELDS = tuple(field.name for field in fields(ScenarioText))
TRANSLATED_FIELDS = tuple(name for name in FIELDS if name not in ("required", "accepted", "topics"))
