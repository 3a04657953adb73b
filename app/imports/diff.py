"""Comparing a file's rows with a set: what an import would add, change and leave alone."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, cast

from sqlalchemy import select
from sqlmodel import Session

from app.db.tables.library import Revision, Scenario, ScenarioSet
from app.library.faults import faults
from app.library.in_bulk import OUR_KEY
from app.library.revisions import text_of
from app.library.scenario import FIELDS, ScenarioText
from app.library.similarity import alike
from app.spreadsheets.layout import ReadOptions
from app.spreadsheets.rows import CellFault, Row, split_topics
from app.spreadsheets.type_names import TypeNames
from app.text import clean, wording


class Stored(NamedTuple):
    id: int
    key: str
    removed: bool
    content: ScenarioText


def pair(rows: list[Row], stored: list[Stored], kept_apart: Collection[int]) -> dict[int, Stored]:
    """By index into `rows`. Those in `kept_apart` pair only with the very same text."""
    pairs: dict[int, Stored] = {}
    free = {each.id: each for each in sorted(stored, key=lambda each: each.removed)}
    new = [(row.id, wording(row.content.text)) for row in rows]
    old = {each.id: (clean(each.key), wording(clean(each.content.text))) for each in stored}

    def pair_equal(sign: Callable[[str, str], Hashable], passing: Collection[int] = ()) -> None:
        waiting = defaultdict[Hashable, list[int]](list)
        for scenario_id in reversed(free):
            waiting[sign(*old[scenario_id])].append(scenario_id)
        for index, identity in enumerate(new):
            if index not in pairs and index not in passing and (ids := waiting[sign(*identity)]):
                pairs[index] = free.pop(ids.pop())

    pair_equal(lambda key, text: (key, text))
    # The text goes before the id, since ids are often row numbers that shift with a new row.
    pair_equal(lambda _key, text: text)
    pair_equal(lambda key, _text: key, kept_apart)

    unpaired = {i: row.content for i, row in enumerate(rows) if i not in pairs}
    for index, scenario_id in alike(unpaired, {s.id: s.content for s in free.values()}):
        if index in pairs or index in kept_apart or scenario_id not in free:
            continue
        # Two ids that people have chosen are two scenarios, however alike.
        if not rows[index].id or free[scenario_id].key.startswith(OUR_KEY):
            pairs[index] = free.pop(scenario_id)
    return pairs


Outcome = Literal["faulty", "added", "changed", "unchanged", "removed"]


@dataclass(frozen=True)
class RowDiff:
    row: Row
    outcome: Outcome  # "removed" by an admin, which an old file does not undo
    content: ScenarioText
    stored: Stored | None = None
    changed_fields: list[str] = field(default_factory=list)
    faults: list[CellFault] = field(default_factory=list)


@dataclass(frozen=True)
class SetDiff:
    name: str
    into: ScenarioSet | None  # none for a new set
    rows: list[RowDiff]
    not_in_file: int = 0

    def having(self, *outcomes: Outcome) -> list[RowDiff]:
        return [entry for entry in self.rows if entry.outcome in outcomes]

    @property
    def belongs(self) -> bool:
        """Whether the set is empty, or the file is about some of its scenarios."""
        return not self.not_in_file or any(entry.stored for entry in self.rows)


def compare(
    session: Session,
    into: ScenarioSet | str,
    rows: list[Row],
    types: TypeNames,
    options: ReadOptions,
) -> SetDiff:
    """`into` is a stored set, or the name of a new one."""
    if isinstance(into, str):
        return SetDiff(into, None, [_step(row, None, types) for row in rows])
    stored = _stored(session, into.id)
    apart = {i for i, row in enumerate(rows) if row.number in options.of(row.sheet).kept_apart}
    pairs = pair(rows, stored, apart)
    diffs = [_step(row, pairs.get(index), types) for index, row in enumerate(rows)]
    others = {each.id for each in stored if not each.removed} - {p.id for p in pairs.values()}
    return SetDiff(into.name, into, diffs, len(others))


def _stored(session: Session, set_id: int) -> list[Stored]:
    """As plain rows, since the ORM takes a second over a large set."""
    scenario, revision = Scenario.core().c, Revision.core().c
    query = (
        select(scenario.id, scenario.key, scenario.removed, *(revision[name] for name in FIELDS))
        .where(revision.id == scenario.revision_id, scenario.set_id == set_id)
        .order_by(scenario.position, scenario.id)
    )
    return [
        Stored(row.id, row.key, row.removed, text_of(cast(Revision, row)))
        for row in session.connection().execute(query)
    ]


def _step(row: Row, stored: Stored | None, types: TypeNames) -> RowDiff:
    if row.faults:
        return RowDiff(row, "faulty", row.content, stored, faults=row.faults)
    if stored is None:
        return RowDiff(row, "added", row.content)
    if stored.removed:
        return RowDiff(row, "removed", row.content, stored)
    # A column that the file lacks says nothing, so what was typed in the editor stays.
    changed = [
        name for name in FIELDS if name in row.given and _differs(name, stored.content, row.content)
    ]
    if not changed:
        return RowDiff(row, "unchanged", stored.content, stored)
    content = replace(stored.content, **{name: getattr(row.content, name) for name in changed})
    content = replace(
        content, accepted=tuple(key for key in content.accepted if key not in content.required)
    )
    found = [CellFault("", *fault) for fault in faults(content, types.in_use)]
    return RowDiff(row, "faulty" if found else "changed", content, stored, changed, found)


def _differs(name: str, stored: ScenarioText, read: ScenarioText) -> bool:
    """The stored value is compared as it would come back from a file."""
    old, new = getattr(stored, name), getattr(read, name)
    if old == new:
        return False
    if name == "topics":
        return bool(split_topics(clean("\n".join(old))) != new)
    if name == "accepted":
        return set(old) - set(stored.required) != set(new)
    return set(old) != set(new) if name == "required" else bool(clean(old) != new)
