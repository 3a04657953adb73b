"""The columns of a scenario sheet, and the headers that people give them."""

import re
from itertools import islice

from app.i18n import _
from app.spreadsheets.sheet import MAX_COLUMNS, Cells
from app.text import clean, fold

HEADER_SEARCH_ROWS = 100
MAX_HEADER = 100

# `id`, then the fields of ScenarioText. We write the first header, or the second in English.
HEADERS = {
    "id": ("id", "id", "scenario-id"),
    "title": ("titel", "title", "rubrik", "scenariotitel", "scenario title", "heading"),
    "text": (
        "scenario", "scenario", "scenariotext", "scenarier", "scenarion", "scenariot", "scenarios",
        "text", "situation", "situationer", "beskrivning", "description", "vad händer",
    ),
    "required": (
        "våldstyper", "types of violence", "våldstyp", "typ av våld", "typer av våld", "våldsform",
        "våldsformer", "type of violence", "violence types", "violence type", "required",
        "required types", "rätt svar", "facit", "våld", "violence", "typ", "typer", "type", "types",
    ),
    "accepted": (
        "godtas också", "also accepted", "godtas även", "godtas", "godkänns också", "också rätt",
        "accepted", "accepted types", "also accept",
    ),
    "explanation": ("förklaring", "explanation", "förklaringar", "motivering"),
    "direct": ("direkt aktion", "direct action", "direkt", "direct"),
    "distract": ("distraktion", "distraction", "distrahera", "distract"),
    "cooperate": ("kooperation", "cooperation", "samarbete", "cooperate"),
    "afterwards": (
        "efter situation", "afterwards", "efter situationen", "efteråt", "efter",
        "after the situation", "after situation", "after",
    ),
    "question": (
        "diskussionsfråga", "discussion question", "diskussionsfrågor", "att prata om", "fråga",
        "question",
    ),
    "topics": ("ämnen", "topics", "ämne", "teman", "tema", "taggar", "topic", "tags"),
}  # fmt: skip
FIELDS = tuple(HEADERS)
LIST_FIELDS = ("required", "accepted", "topics")

_BY_HEADER = {
    fold(header).replace(" ", ""): (field, headers.index(header))
    for field, headers in HEADERS.items()
    for header in headers
}
_ASIDE = re.compile(r"\(.*?\)|\[.*?\]", re.DOTALL)


def without_aside(header: str) -> str:
    return _ASIDE.sub(" ", clean(header[:MAX_HEADER]))


def recognise(header: str) -> tuple[str, int] | None:
    """The header's field, and its rank among that field's headers: a low rank is a sure sign."""
    name = without_aside(header)
    for candidate in (name, name.partition("\n")[0]):
        letters = fold(candidate).replace(" ", "")
        if found := _BY_HEADER.get(letters):
            return found
        # "Våldstyp 1" and "Våldstyp 2" are headers. "Scenario 1" is somebody's title.
        numbered = _BY_HEADER.get(letters.rstrip("0123456789"))
        if numbered and numbered[0] in LIST_FIELDS:
            return numbered
    return None


def field_of(header: str) -> str:
    return found[0] if (found := recognise(header)) else ""


def known_headers(row: Cells) -> set[str]:
    return {field_of(cell) for cell in islice(row.values(), MAX_COLUMNS)} - {""}


def field_labels() -> dict[str, str]:
    return {
        "id": _("Id"),
        "title": _("Titel"),
        "text": _("Scenario"),
        "required": _("Våldstyper"),
        "accepted": _("Godtas också"),
        "explanation": _("Förklaring"),
        "direct": _("Direkt aktion"),
        "distract": _("Distraktion"),
        "cooperate": _("Kooperation"),
        "afterwards": _("Efter situation"),
        "question": _("Diskussionsfråga"),
        "topics": _("Ämnen"),
    }
