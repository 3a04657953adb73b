"""Comparing two versions of a text, and a form that two admins have open."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Generic, NamedTuple, Self, TypeVar

from pydantic import BaseModel

from app.library.scenario import FIELDS, ScenarioText
from app.web.forms import Line
from app.web.merging import checksums, merge

_PIECES = re.compile(r"\w+\s*|\W\s*")


class Run(NamedTuple):
    text: str
    changed: bool


class Difference(NamedTuple):
    field: str
    old: list[Run]
    new: list[Run]


class SharedForm(BaseModel):
    """A form that two admins may have open, for something that has no revisions.

    Fields that are not stored, such as an upload, are declared with `exclude=True`.
    """

    based_on: Line = ""  # a checksum of each field as the form was opened

    @property
    def values(self) -> dict[str, object]:
        return self.model_dump(mode="json", exclude={"based_on"})

    def opened(self) -> Self:
        return self.model_copy(update={"based_on": checksums(self.values)})

    def conflict_with(self, stored: Self) -> "FormConflict[Self] | None":
        if self.based_on == stored.based_on or self.values == stored.values:
            return None
        both = merge(self.based_on, self.values, stored.values).values
        return FormConflict(stored, self, self.model_validate(both | {"based_on": stored.based_on}))


Form = TypeVar("Form", bound=SharedForm)


@dataclass(frozen=True)
class FormConflict(Generic[Form]):
    """Someone saved after the form was opened."""

    theirs: Form
    mine: Form
    both: Form  # this admin's changes, plus the other's in the remaining fields

    @property
    def differences(self) -> list[Difference]:
        theirs, mine = self.theirs.values, self.mine.values
        return [
            Difference(name, *compare(str(theirs[name]), str(mine[name])))
            for name in theirs
            if theirs[name] != mine[name]
        ]


def differences(
    old: ScenarioText, new: ScenarioText, type_names: Mapping[str, str]
) -> list[Difference]:
    texts = ((name, *(_read(side, name, type_names) for side in (old, new))) for name in FIELDS)
    return [Difference(name, *compare(one, other)) for name, one, other in texts if one != other]


def compare(old: str, new: str) -> tuple[list[Run], list[Run]]:
    """Both texts in full, each with the words that the other lacks marked as changed."""
    pieces = [re.findall(_PIECES, text) for text in (old, new)]
    old_words, new_words = ([piece.rstrip() for piece in side] for side in pieces)
    old_runs: list[Run] = []
    new_runs: list[Run] = []
    matcher = SequenceMatcher(None, old_words, new_words, autojunk=False)
    for tag, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        old_runs += _runs(pieces[0][old_start:old_end], changed=tag != "equal")
        new_runs += _runs(pieces[1][new_start:new_end], changed=tag != "equal")
    return old_runs, new_runs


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
