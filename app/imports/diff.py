"""Comparing a file's rows with a set: what an import would add, change and leave alone."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterator
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, cast

from sqlalchemy import select
from sqlmodel import Session

from app.db.tables.library import Revision, Scenario, ScenarioSet
from app.i18n import SWEDISH, _
from app.library.faults import Fault, faults
from app.library.in_bulk import OUR_KEY
from app.library.revisions import text_of
from app.library.scenario import FIELDS, TRANSLATED_FIELDS, ScenarioText
from app.library.set_file import SetFile
from app.library.similarity import alike
from app.library.translations import MAX_LANGUAGES, Translation, translations_in_set
from app.spreadsheets.encoding import repair
from app.spreadsheets.headers import translated
from app.spreadsheets.layout import ReadOptions
from app.spreadsheets.rows import Row, merge_repeats, split_topics
from app.spreadsheets.type_names import TypeNames
from app.text import clean, wording

Outcome = Literal["faulty", "added", "changed", "unchanged", "removed"]


class Stored(NamedTuple):
    id: int
    key: str
    removed: bool
    revision_id: int
    content: ScenarioText
    translations: dict[str, Translation]

    @property
    def identity(self) -> tuple[str, str]:
        return clean(self.key), wording(clean(self.content.text))


@dataclass(frozen=True)
class RowDiff:
    row: Row
    outcome: Outcome  # "removed" by an admin, which an old file does not undo
    content: ScenarioText  # as it will be stored
    stored: Stored | None = None
    changed_fields: list[str] = field(default_factory=list)
    new_translations: dict[str, Translation] = field(default_factory=dict)

    @property
    def translations(self) -> dict[str, Translation]:
        return (self.stored.translations if self.stored else {}) | self.new_translations

    @property
    def outdated_languages(self) -> list[str]:
        return [code for code, each in self.translations.items() if not each.fits(self.content)]


@dataclass(frozen=True)
class SetDiff:
    name: str
    into: ScenarioSet | None  # none for a new set
    rows: list[RowDiff]
    repeats: list[Row]  # merged into another row with the same text
    stored: list[Stored]

    def having(self, *outcomes: Outcome) -> list[RowDiff]:
        return [entry for entry in self.rows if entry.outcome in outcomes]

    @property
    def not_in_file(self) -> int:
        paired = {entry.stored.id for entry in self.rows if entry.stored}
        return sum(not each.removed and each.id not in paired for each in self.stored)

    @property
    def belongs(self) -> bool:
        """Whether the set is empty, or the file is about some of its scenarios."""
        return not self.not_in_file or any(entry.stored for entry in self.rows)


def compare(
    into: ScenarioSet | str,
    stored: list[Stored],
    rows: list[Row],
    types: TypeNames,
    options: ReadOptions,
    details: SetFile | None,
) -> SetDiff:
    """`into` is a stored set, or the name of a new one."""
    found = None if isinstance(into, str) else into
    rows, repeats = merge_repeats(rows, {each.identity for each in stored})
    apart = {i for i, row in enumerate(rows) if row.number in options.of(row.sheet).kept_apart}
    pairs = _pair(rows, stored, apart)
    stated = details if details and "language" in details.model_fields_set else found
    language = stated.language if stated else SWEDISH
    model_written = bool(details and details.model_written)
    diffs = [
        _checked(_row_diff(row, pairs.get(index), model_written), types, language)
        for index, row in enumerate(rows)
    ]
    return SetDiff(into if isinstance(into, str) else into.name, found, diffs, repeats, stored)


def stored_scenarios(session: Session, set_id: int) -> list[Stored]:
    """As plain rows, since the ORM takes a second over a large set."""
    scenario, revision = Scenario.core().c, Revision.core().c
    query = (
        select(scenario.id, scenario.key, scenario.removed, scenario.revision_id)
        .add_columns(*(revision[name] for name in FIELDS))
        .where(revision.id == scenario.revision_id, scenario.set_id == set_id)
        .order_by(scenario.position, scenario.id)
    )
    translations = translations_in_set(session, set_id)
    return [
        Stored(
            row.id,
            row.key,
            row.removed,
            row.revision_id,
            text_of(cast(Revision, row)),
            translations[row.id],
        )
        for row in session.connection().execute(query)
    ]


def _pair(rows: list[Row], stored: list[Stored], kept_apart: set[int]) -> dict[int, Stored]:
    """The stored scenario that each row is, by index. `kept_apart` pair only by the same text."""
    pairs: dict[int, Stored] = {}
    free = {each.id: each for each in sorted(stored, key=lambda each: each.removed)}
    new = [row.identity for row in rows]
    old = {each.id: each.identity for each in stored}

    def pair_equal(key_of: Callable[[str, str], Hashable], skip: Collection[int] = ()) -> None:
        waiting = defaultdict[Hashable, list[int]](list)
        for scenario_id in reversed(free):
            waiting[key_of(*old[scenario_id])].append(scenario_id)
        for index, identity in enumerate(new):
            if index not in pairs and index not in skip and (ids := waiting[key_of(*identity)]):
                pairs[index] = free.pop(ids.pop())

    pair_equal(lambda key, text: (key, text))
    # Every file numbers its rows from 1. Numbers are ids only if most have the set's texts.
    numbered = {index for index, row in enumerate(rows) if row.id.rstrip(".").isdigit()}
    without_id = numbered if len(numbered & pairs.keys()) * 2 <= len(numbered) else set()
    without_id |= {index for index, row in enumerate(rows) if not row.id}
    pair_equal(lambda _key, text: text)
    pair_equal(lambda key, _text: key, kept_apart | without_id)

    unpaired = {i: row.content for i, row in enumerate(rows) if i not in pairs}
    for index, scenario_id in alike(unpaired, {s.id: s.content for s in free.values()}):
        if index in pairs or index in kept_apart or scenario_id not in free:
            continue
        # Two ids that people have chosen are two scenarios, however alike.
        if index in without_id or free[scenario_id].key.startswith(OUR_KEY):
            pairs[index] = free.pop(scenario_id)
    return pairs


def _row_diff(row: Row, stored: Stored | None, model_written: bool) -> RowDiff:
    content, changed = row.content, []
    if stored:
        # A column that the file lacks says nothing, so what was typed in the editor stays.
        changed = [n for n in FIELDS if n in row.given and _differs(n, stored.content, row.content)]
        content = stored.content.changed(**{name: getattr(row.content, name) for name in changed})
        if changed:
            accepted = tuple(key for key in content.accepted if key not in content.required)
            content = content.changed(accepted=accepted)
    translations = {}
    for language, texts in row.translations.items():
        old = stored.translations.get(language) if stored else None
        old = old or Translation({}, {}, model_written)
        edits = {
            name: texts.get(name, "")
            for name in TRANSLATED_FIELDS
            if translated(name, language) in row.given
            and _text_differs(old.texts.get(name, ""), texts.get(name, ""))
        }
        if edits:
            changed += [translated(name, language) for name in edits]
            translations[language] = _edited(old, edits, content)
    outcome: Outcome = "added" if stored is None else "changed" if changed else "unchanged"
    if stored and stored.removed:
        outcome = "removed"
    return RowDiff(row, outcome, content, stored, changed, translations)


def _edited(old: Translation, edits: dict[str, str], scenario: ScenarioText) -> Translation:
    """A field that the file leaves as it was is not confirmed by it, and so may be outdated."""
    new = Translation.of(scenario, {**old.texts, **edits}, model_written=old.model_written)
    untouched = {name: was for name, was in old.original.items() if name not in edits}
    return replace(new, original={**new.original, **untouched})


def _checked(entry: RowDiff, types: TypeNames, language: str) -> RowDiff:
    """Judges the scenario as it will be stored, with what the set adds to the row."""
    row = entry.row
    on_its_own = [row.fault(*fault) for fault in faults(row.content, types.in_use)]
    found = [fault for fault in row.faults if fault not in on_its_own]
    # Retiring a type can leave a stored scenario with a fault. Leaving it alone does no harm.
    if found or entry.outcome in ("added", "changed"):
        explained = {fault.field for fault in found}
        others = (*faults(entry.content, types.in_use), *_translation_faults(entry, language))
        found += [row.fault(*fault) for fault in others if fault.field not in explained]
    return replace(
        entry, outcome="faulty" if found else entry.outcome, row=replace(row, faults=found)
    )


def _translation_faults(entry: RowDiff, set_language: str) -> Iterator[Fault]:
    for language, translation in entry.new_translations.items():
        text_field = translated("text", language)
        if language == set_language:
            message = _("Setet är skrivet på det här språket, så det kan inte översättas till det.")
            yield Fault(text_field, message)
        elif "text" not in translation.texts:
            message = _("Översättningen saknar scenariots text, ”scenario [%(code)s]”.")
            yield Fault(text_field, message % {"code": language})
    if entry.new_translations and len(entry.translations) > MAX_LANGUAGES:
        message = _("Ett scenario kan ha högst %(most)s översättningar.")
        yield Fault("", message % {"most": MAX_LANGUAGES})


def _differs(name: str, stored: ScenarioText, read: ScenarioText) -> bool:
    """The stored value is compared as it would come back from a file."""
    old, new = getattr(stored, name), getattr(read, name)
    if old == new:
        return False
    if name == "topics":
        return bool(split_topics(clean("\n".join(old))) != new)
    if name == "accepted":
        return set(old) - set(stored.required) != set(new)
    return set(old) != set(new) if name == "required" else _text_differs(old, new)


def _text_differs(stored: str, read: str) -> bool:
    return read not in (stored, clean(stored)) and read != clean(repair(stored))
