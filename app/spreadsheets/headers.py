"""The headers that people give their columns, and which rows of a sheet hold them."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from itertools import islice, pairwise

from app.i18n import _
from app.library.scenario import FOLLOW_UPS, TRANSLATED_FIELDS
from app.spreadsheets.sheet import MAX_COLUMNS, Cells, Sheet
from app.spreadsheets.type_names import TypeNames
from app.text import clean, fold

HEADER_SEARCH_ROWS = 100
MAX_HEADER = 100

# `id`, the fields of ScenarioText, and two more. We write the first, or the second in English.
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
    "direct_then": ("direkt aktion, och sedan", "direct action, then", "direct_then"),
    "distract": ("distraktion", "distraction", "distrahera", "distract"),
    "distract_then": ("distraktion, och sedan", "distraction, then", "distract_then"),
    "cooperate": ("kooperation", "cooperation", "samarbete", "cooperate"),
    "cooperate_then": ("kooperation, och sedan", "cooperation, then", "cooperate_then"),
    "afterwards": (
        "efter situation", "afterwards", "efter situationen", "efteråt", "efter",
        "after the situation", "after situation", "after",
    ),
    "afterwards_then": ("efter situation, och sedan", "afterwards, then"),
    "question": (
        "diskussionsfråga", "discussion question", "diskussionsfrågor", "att prata om", "fråga",
        "question",
    ),
    "topics": ("ämnen", "topics", "ämne", "teman", "tema", "taggar", "topic", "tags"),
    "place": ("plats", "place"),
    "model_translated": ("översatt av AI", "translated by AI", "model_translated"),
    "check": ("att kontrollera", "to check"),
}  # fmt: skip
ABOUT_TRANSLATIONS = ("model_translated", "check")
FIELDS = tuple(name for name in HEADERS if name not in ABOUT_TRANSLATIONS)
LIST_FIELDS = ("required", "accepted", "topics")

_BY_HEADER = {
    fold(header).replace(" ", ""): (field, headers.index(header))
    for field, headers in HEADERS.items()
    for header in headers
}
_ASIDE = re.compile(r"\(.*?\)|\[.*?\]", re.DOTALL)
_LAST_ASIDE = re.compile(r"[(\[]([^(\[]*)[)\]]$")
_LONGEST_UNKNOWN_HEADER = 50
# A form's export has the form's questions as headers. Most of them mention the scenario.
_IN_A_QUESTION = {
    "required": re.compile(r"\b(valdstyp|valdsform|(av|sorts|slags) vald|of violence)"),
    "text": re.compile(r"\b(scenari|situation)"),
}


def without_aside(header: str) -> str:
    return _ASIDE.sub(" ", clean(header[:MAX_HEADER]))


def last_aside(header: str) -> str:
    """The "en" of "scenario [en]", or the "Fysiskt" of a form's "Vilket våld? [Fysiskt]"."""
    return found[1] if (found := _LAST_ASIDE.search(header)) else ""


def asks_about(header: str) -> str:
    """The field that a header such as "Vilka typer av våld ser du?" is about, or ""."""
    words = fold(header)
    return next((name for name, sign in _IN_A_QUESTION.items() if sign.search(words)), "")


def ends_sentence(text: str) -> bool:
    return text.rstrip("\"”’' ").endswith((".", "!", "?", "…"))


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


def translated(field: str, language: str) -> str:
    """The name of a field in a translation."""
    return f"{field}@{language}"


def only_translates(fields: Collection[str]) -> bool:
    """Whether these are a translator's columns: translations, and no answers or topics."""
    return any("@" in name for name in fields) and not any(name in fields for name in LIST_FIELDS)


def field_labels(languages: Iterable[str] = ()) -> dict[str, str]:
    labels = {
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
        "place": _("Plats"),
        "model_translated": _("Översatt av AI"),
        "check": _("Att kontrollera"),
    }
    for strategy, follow_up in FOLLOW_UPS.items():
        labels[follow_up] = _("%(strategy)s: och sedan?") % {"strategy": labels[strategy]}
    return labels | {
        translated(name, language): f"{labels[name]} [{language}]"
        for language in languages
        for name in TRANSLATED_FIELDS
    }


@dataclass(frozen=True)
class Header:
    row: int = 0  # 0 if there is none
    last_row: int = 0
    names: Cells = field(default_factory=dict)
    groups: Cells = field(default_factory=dict)  # what stands above a name, such as "Godtas också"
    lettered: bool = True


def find_header(sheet: Sheet, types: TypeNames, chosen_row: int | None) -> Header:
    if sheet.keys:
        return Header(names=sheet.keys, lettered=False)
    row = _likeliest_row(sheet, types) if chosen_row is None else chosen_row
    if row not in sheet.rows:
        return Header(row, row)
    above, names, below = (_names(sheet, row + step) for step in (-1, 0, 1))
    if _continues(names, below, types):
        return Header(row, row + 1, names | below, groups=names)
    if _continues(above, names, types):
        return Header(row - 1, row, above | names, groups=above)
    return Header(row, row, names, groups=above)


def _names(sheet: Sheet, row: int) -> Cells:
    """A header that is merged across columns names each of them."""
    cells = islice(sheet.rows.get(row, {}).items(), MAX_COLUMNS)
    names = {column: clean(cell) for column, cell in cells}
    for merge in sheet.merges:
        if merge.top == row and merge.left in names and len(names) < MAX_COLUMNS:
            across = range(merge.left, min(merge.right, merge.left + MAX_COLUMNS) + 1)
            names = dict.fromkeys(across, names[merge.left]) | names
    return names


def _continues(upper: Cells, lower: Cells, types: TypeNames) -> bool:
    """Whether `lower` only adds names, such as the five types under "Våldstyper"."""
    text_columns = {column for column, name in upper.items() if field_of(name) == "text"}
    if not text_columns or text_columns & lower.keys() or "text" in known_headers(lower):
        return False
    named = [at for at, name in lower.items() if field_of(name) or types.find(without_aside(name))]
    # If every name were right below a header of its own, the row would be a scenario's answers.
    adds_a_column = any(at not in upper or upper[at] == upper.get(at - 1) for at in named)
    return adds_a_column and len(named) > max(1, len(lower) / 2)


def _likeliest_row(sheet: Sheet, types: TypeNames) -> int:
    top = {
        row: dict(islice(sheet.rows[row].items(), MAX_COLUMNS))
        for row in sorted(sheet.rows)[:HEADER_SEARCH_ROWS]
    }

    fields = {row: known_headers(cells) for row, cells in top.items()}

    def certainty(row: int) -> int:
        """How likely the row is to be the headers: 0 unless it names both text and types."""
        if "text" not in fields.get(row, ()):
            return 0
        own_columns = {types.find(without_aside(cell)) for cell in top[row].values()} - {None}
        return len(own_columns) + 2 * ("required" in fields[row])

    for row, following in pairwise([*top, 0]):
        # A title or a row of group names may look like headers, but the real ones follow it.
        if certainty(row) and certainty(following) < 2:
            return row
    # A lone "Scenarier" is a title.
    partly_known = [row for row in top if fields[row] and len(top[row]) > 1]
    if partly_known:
        return max(partly_known, key=lambda row: len(fields[row]))
    widest = max(map(len, top.values()), default=0)
    full = [row for row, cells in top.items() if len(cells) > widest / 2]
    below = top[full[1]] if len(full) > 1 else {}
    return full[0] if full and not _is_scenario(top[full[0]], below, types) else 0


def _is_scenario(cells: Cells, below: Cells, types: TypeNames) -> bool:
    """Whether a first row without known headers is a scenario, and so the sheet has no headers."""
    if any(types.only_types(cells[at]) and types.only_types(below.get(at, "")) for at in cells):
        return True
    if any(asks_about(cell) == "required" for cell in cells.values()):
        return False
    return any(
        len(cell) > _LONGEST_UNKNOWN_HEADER or (ends_sentence(cell) and cell.strip()[-1] != "?")
        for cell in cells.values()
    )
