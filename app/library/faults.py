"""What stops a scenario from being stored, whether it was typed or imported."""

from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from app.i18n import _
from app.library.scenario import MAX_TEXT, MAX_TITLE, TRANSLATED_FIELDS, ScenarioText

MAX_TOPICS = 10
MAX_TOPIC = 40
_LIMITS = dict.fromkeys(TRANSLATED_FIELDS, MAX_TEXT) | {"title": MAX_TITLE}


class Fault(NamedTuple):
    field: str
    message: str


def faults(scenario: ScenarioText, type_keys: Collection[str]) -> Iterator[Fault]:
    """`type_keys` are the types of violence that a team can tick."""
    if not scenario.text.strip():
        yield Fault("text", _("Scenariot saknar text."))
    yield from too_long(scenario, _LIMITS)
    if not scenario.required:
        yield Fault("required", _("Ange minst en våldstyp som laget ska hitta."))
    elif set(type_keys) <= {*scenario.required, *scenario.accepted}:
        message = _("Alla våldstyper räknas som rätt. Minst en måste vara fel.")
        yield Fault("accepted" if scenario.accepted else "required", message)
    if len(scenario.topics) > MAX_TOPICS or any(len(t) > MAX_TOPIC for t in scenario.topics):
        message = _("Ange högst %(count)s ämnen, med högst %(limit)s tecken i varje.")
        yield Fault("topics", message % {"count": MAX_TOPICS, "limit": MAX_TOPIC})


def too_long(texts: object, limits: Mapping[str, int]) -> Iterator[Fault]:
    for field, limit in limits.items():
        if (length := len(getattr(texts, field))) > limit:
            message = _("Texten har %(length)s tecken. Den får ha högst %(limit)s.")
            yield Fault(field, message % {"length": length, "limit": limit})
