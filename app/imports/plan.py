"""What importing some rows into a set would add, change and leave alone."""

from dataclasses import dataclass, field, replace
from typing import Literal, cast

from sqlalchemy import select
from sqlmodel import Session

from app.db.tables.library import Revision, Scenario, ScenarioSet
from app.imports.pairing import Stored, pair
from app.library.faults import faults
from app.library.revisions import text_of
from app.library.scenario import FIELDS, ScenarioText
from app.spreadsheets.choices import Choices
from app.spreadsheets.rows import CellFault, Row, split_topics
from app.spreadsheets.type_names import TypeNames
from app.text import clean

Outcome = Literal["faulty", "added", "changed", "unchanged", "removed"]


@dataclass(frozen=True)
class Step:
    row: Row
    outcome: Outcome  # "removed" by an admin, which an old file does not undo
    content: ScenarioText
    stored: Stored | None = None
    changed_fields: list[str] = field(default_factory=list)
    faults: list[CellFault] = field(default_factory=list)


@dataclass(frozen=True)
class Plan:
    name: str
    into: ScenarioSet | None  # none for a new set
    steps: list[Step]
    not_in_file: int = 0

    def having(self, *outcomes: Outcome) -> list[Step]:
        return [step for step in self.steps if step.outcome in outcomes]

    @property
    def belongs(self) -> bool:
        """Whether the set is empty, or the file is about some of its scenarios."""
        return not self.not_in_file or any(step.stored for step in self.steps)


def make_plan(
    session: Session, into: ScenarioSet | str, rows: list[Row], types: TypeNames, choices: Choices
) -> Plan:
    """`into` is a stored set, or the name of a new one."""
    if isinstance(into, str):
        return Plan(into, None, [_step(row, None, types) for row in rows])
    stored = _stored(session, into.id)
    apart = {i for i, row in enumerate(rows) if row.number in choices.of(row.sheet).kept_apart}
    pairs = pair(rows, stored, apart)
    steps = [_step(row, pairs.get(index), types) for index, row in enumerate(rows)]
    others = {each.id for each in stored if not each.removed} - {p.id for p in pairs.values()}
    return Plan(into.name, into, steps, len(others))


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


def _step(row: Row, stored: Stored | None, types: TypeNames) -> Step:
    if row.faults:
        return Step(row, "faulty", row.content, stored, faults=row.faults)
    if stored is None:
        return Step(row, "added", row.content)
    if stored.removed:
        return Step(row, "removed", row.content, stored)
    # A column that the file lacks says nothing, so what was typed in the editor stays.
    changed = [
        name for name in FIELDS if name in row.given and _differs(name, stored.content, row.content)
    ]
    if not changed:
        return Step(row, "unchanged", stored.content, stored)
    content = replace(stored.content, **{name: getattr(row.content, name) for name in changed})
    content = replace(
        content, accepted=tuple(key for key in content.accepted if key not in content.required)
    )
    found = [CellFault("", *fault) for fault in faults(content, types.in_use)]
    return Step(row, "faulty" if found else "changed", content, stored, changed, found)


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
