"""Comparing two versions of a text, and merging two admins' edits."""

import re
from collections.abc import Mapping
from dataclasses import replace
from difflib import SequenceMatcher
from typing import NamedTuple

from app.library.scenario import FIELDS, ScenarioText

_PIECES = re.compile(r"\w+\s*|\W\s*")


class Run(NamedTuple):
    text: str
    changed: bool


class Difference(NamedTuple):
    field: str
    old: list[Run]
    new: list[Run]


def differences(
    old: ScenarioText, new: ScenarioText, type_names: Mapping[str, str]
) -> list[Difference]:
    texts = ((name, *(_read(side, name, type_names) for side in (old, new))) for name in FIELDS)
    return [Difference(name, *compare(one, other)) for name, one, other in texts if one != other]


def compare(old: str, new: str) -> tuple[list[Run], list[Run]]:
    """Each text whole, with what the other lacks marked as changed."""
    pieces = [re.findall(_PIECES, text) for text in (old, new)]
    old_words, new_words = ([piece.rstrip() for piece in side] for side in pieces)
    old_runs: list[Run] = []
    new_runs: list[Run] = []
    matcher = SequenceMatcher(None, old_words, new_words, autojunk=False)
    for tag, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        old_runs += _runs(pieces[0][old_start:old_end], changed=tag != "equal")
        new_runs += _runs(pieces[1][new_start:new_end], changed=tag != "equal")
    return old_runs, new_runs


def merged(original: ScenarioText, mine: ScenarioText, theirs: ScenarioText) -> ScenarioText:
    """Mine, with their text in the fields that I left as they were."""
    untouched = [name for name in FIELDS if getattr(mine, name) == getattr(original, name)]
    return replace(mine, **{name: getattr(theirs, name) for name in untouched})


def _runs(pieces: list[str], *, changed: bool) -> list[Run]:
    """The space after a changed word is left unmarked."""
    text = "".join(pieces)
    words = text.rstrip()
    return [run for run in (Run(words, changed), Run(text[len(words) :], False)) if run.text]


def _read(scenario: ScenarioText, field: str, type_names: Mapping[str, str]) -> str:
    if field in ("required", "accepted"):
        keys = getattr(scenario, field)
        return ", ".join(name for key, name in type_names.items() if key in keys)
    return ", ".join(scenario.topics) if field == "topics" else str(getattr(scenario, field))
