"""What one row changes in its scenario, and which changes the admin must confirm.

A file may be older than what is stored. So a cell that matches an earlier version of its field is
ignored, unless the admin asks for the older text.
"""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from app.i18n import _
from app.imports.stored import Cell, Stored, cell_of
from app.languages import same_language
from app.library.scenario import FIELDS, ScenarioText
from app.library.topics import Sensitivity
from app.library.translations import REMOVED, Translation
from app.spreadsheets.headers import translated
from app.spreadsheets.rows import Row
from app.text import clean
from app.web.merging import checksums

Outcome = Literal["faulty", "added", "changed", "unchanged", "removed"]

_WORD = re.compile(r"\w+")
# With a smaller share, a text has been replaced, not edited. Unrelated scenarios share about 0.2.
_MIN_WORDS_IN_COMMON = 0.4


@dataclass
class RowDiff:
    row: Row
    outcome: Outcome  # "removed" by an admin, which an old file does not undo
    content: ScenarioText  # as it will be stored
    stored: Stored | None = None
    changed_fields: list[str] = field(default_factory=list)
    new_translations: dict[str, Translation] = field(default_factory=dict)
    older_fields: dict[str, str] = field(default_factory=dict)  # with the file's text
    takes_older: bool = False
    questions: list[str] = field(default_factory=list)  # why it must be confirmed
    has_yes: bool = False

    @property
    def translations(self) -> dict[str, Translation]:
        return (self.stored.translations if self.stored else {}) | self.new_translations

    @property
    def outdated_languages(self) -> list[str]:
        """The languages whose translation this row makes outdated, or writes as outdated."""
        before = self.stored.content if self.stored else self.content
        return [
            code
            for code, each in self.translations.items()
            if not each.fits(self.content) and (code in self.new_translations or each.fits(before))
        ]

    @property
    def kept_fields(self) -> list[str]:
        """The fields where the set's newer text is kept instead of the file's."""
        return [] if self.takes_older else list(self.older_fields)

    @property
    def lacks_yes(self) -> bool:
        return self.outcome == "changed" and bool(self.questions) and not self.has_yes

    @cached_property
    def checksum(self) -> str:
        """Identifies the change, so that a confirmation holds only for what the admin saw."""
        before = self.stored and (self.stored.id, self.stored.content, self.stored.translations)
        return checksums({"change": (before, self.content, self.new_translations)})


def row_diff(
    row: Row,
    stored: Stored | None,
    sensitivity: Sensitivity,
    *,
    takes_older: bool,
    model_written: bool,
) -> RowDiff:
    """`model_written` is what a .toml file says of itself as a whole."""
    entry = RowDiff(row, "added", row.content, stored, takes_older=takes_older)
    if stored:
        entry.content = stored.content
        if not row.only_translates:
            _edit_original(entry, stored, sensitivity)
    for language in row.translations:
        _edit_translation(entry, language, model_written=model_written)
    if stored:
        changes = entry.changed_fields or entry.new_translations
        entry.outcome = "removed" if stored.removed else "changed" if changes else "unchanged"
    entry.questions = list(dict.fromkeys(entry.questions))
    return entry


def _edit_original(entry: RowDiff, stored: Stored, sensitivity: Sensitivity) -> None:
    """Applies the row to the original. A field that has no column in the file is unchanged."""
    row, edits = entry.row, {}
    for name in FIELDS:
        if name not in row.given or getattr(row.content, name) == getattr(stored.content, name):
            continue
        cell, now = cell_of(row.content, name), stored.cell(name)
        if cell == now:
            continue
        if cell in (earlier := stored.earlier.get(name, ())):
            entry.older_fields[name] = row.typed.get(name, "")
            if not entry.takes_older:
                continue
        elif name == "text" and _in_common(cell, now) < _MIN_WORDS_IN_COMMON:
            entry.questions.append(_("Raden byter ut scenariot mot en helt annan text."))
        elif _builds_on_earlier(cell, now, earlier):
            entry.questions.append(_undoes_a_change())
        edits[name] = getattr(row.content, name)
    if edits:
        edited = stored.content.changed(**edits)
        accepted = tuple(key for key in edited.accepted if key not in edited.required)
        entry.content, entry.changed_fields = edited.changed(accepted=accepted), list(edits)
        if sensitivity.of(stored.content) and not sensitivity.of(entry.content):
            entry.questions.append(_("Scenariot skulle sluta räknas som känsligt."))


def _edit_translation(entry: RowDiff, in_file: str, *, model_written: bool) -> None:
    """Applies the row to a translation. An empty or unchanged cell changes and confirms nothing."""
    row = entry.row
    language = same_language(in_file, entry.translations)
    old = entry.translations.get(language, REMOVED)
    texts, original = dict(old.texts), dict(old.original)
    for name in _confirmed(entry, row.translations[in_file], old):
        original[name] = getattr(entry.content, name)
        if not original[name]:
            del texts[name], original[name]
    for name, text in _translated_cells(entry, in_file, language, old):
        texts[name], original[name] = text, _made_from(entry, name)
        entry.changed_fields.append(translated(name, language))
    if old.texts:
        by_model = old.model_written and texts["text"] == old.texts["text"]
    else:
        by_model = row.is_model_translated(in_file, otherwise=model_written)
    if (texts, original) != (old.texts, old.original):
        entry.new_translations[language] = Translation(texts, original, by_model)


def _translated_cells(
    entry: RowDiff, in_file: str, language: str, old: Translation
) -> Iterator[tuple[str, str]]:
    """The translated cells to store. Older texts and questions are noted in `entry`."""
    history = entry.stored.earlier if entry.stored else {}
    cells = entry.row.translations[in_file]
    edits = {name: text for name, text in cells.items() if text != clean(old.texts.get(name, ""))}
    earlier = {name: history.get(translated(name, language), ()) for name in edits}
    # A removed translation that someone has worked on comes back whole.
    revived = not old.texts and any(text not in earlier[name] for name, text in edits.items())
    for name, text in edits.items():
        if text in earlier[name] and not revived:
            entry.older_fields[translated(name, language)] = text
            if not entry.takes_older:
                continue
        elif name in old.texts:
            if _made_from(entry, name) != old.original[name] == getattr(entry.content, name):
                entry.questions.append(
                    _("Radens original är inte setets, så översättningen skulle döljas för barnen.")
                )
            elif _builds_on_earlier(text, old.texts[name], earlier[name]):
                entry.questions.append(_undoes_a_change())
            elif name == "text" and _translated_twice(entry, text, old):
                entry.questions.append(
                    _("Raden byter ut en översättning som någon annan redan har skrivit.")
                )
        yield name, text


def _translated_twice(entry: RowDiff, text: str, old: Translation) -> bool:
    """Whether a translator seems to have missed that a person has already translated the row."""
    return (
        "check" in entry.row.given
        and not old.model_written
        and old.fits(entry.content)
        and _in_common(text, old.texts["text"]) < _MIN_WORDS_IN_COMMON
    )


def _made_from(entry: RowDiff, name: str) -> str:
    """The original that the translator read: the file's, or else the stored scenario's."""
    in_file, stored = getattr(entry.row.content, name), getattr(entry.content, name)
    return str(stored if in_file in ("", clean(stored)) else in_file)


def _confirmed(entry: RowDiff, filled: Collection[str], old: Translation) -> Iterator[str]:
    """The outdated fields that the translator confirmed by emptying "att kontrollera"."""
    row = entry.row
    if "check" in row.given and not row.typed.get("check"):
        for name in old.outdated_fields(entry.content):
            wording = cell_of(entry.content, name)
            was_read = name in row.given and getattr(row.content, name) == wording
            if was_read and (name in filled or not wording):
                yield name


def _undoes_a_change() -> str:
    return _("Raden verkar bygga på en äldre version, och skulle ta bort en senare ändring.")


def _builds_on_earlier(cell: Cell, now: Cell, earlier: Collection[Cell]) -> bool:
    """Whether the cell is more like an earlier version of the field than like the current one."""
    if not earlier:
        return False
    words = _words(cell)
    distance = len(words ^ _words(now))
    return any(len(words ^ _words(old)) < distance for old in earlier)


def _in_common(one: Cell, other: Cell) -> float:
    ours, theirs = _words(one), _words(other)
    return 2 * len(ours & theirs) / max(len(ours) + len(theirs), 1)


def _words(cell: Cell) -> frozenset[str]:
    return frozenset(_WORD.findall(cell.casefold())) if isinstance(cell, str) else cell
