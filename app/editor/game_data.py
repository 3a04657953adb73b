"""Adding, ordering and retiring characters, types of violence and help contacts.

None is ever deleted: scenarios name their types by key, and an upgrade adds what is missing.
"""

from itertools import count
from typing import Literal, NamedTuple

from sqlmodel import Session, col, select

from app.db.tables.library import (
    Character,
    HelpContact,
    Listed,
    Revision,
    Scenario,
    ScenarioSet,
    ViolenceType,
)
from app.editor.game_data_form import PartForm
from app.library.lists import all_entries, in_use
from app.library.sets import slug_of

Part = Literal["valdstyper", "karaktarer", "hjalp"]
TABLES: dict[Part, type[Listed]] = {
    "valdstyper": ViolenceType,
    "karaktarer": Character,
    "hjalp": HelpContact,
}


class Dependents(NamedTuple):
    """The scenarios that require a type of violence."""

    with_other_types: int
    with_no_other: int  # these leave play when it is retired


def add_entry(session: Session, table: type[Listed], form: PartForm) -> None:
    entries = all_entries(session, table)
    wanted, taken = slug_of(form.name_sv) or "egen", {entry.key for entry in entries}
    keys = (f"{wanted}-{number}" if number > 1 else wanted for number in count(1))
    place = {
        "key": next(key for key in keys if key not in taken),
        "position": max((entry.position for entry in entries), default=0) + 1,
    }
    session.add(table.model_validate(form.columns(table) | place))


def move_up(session: Session, entry: Listed) -> None:
    entries = in_use(session, type(entry))
    keys = [each.key for each in entries]
    if entry.key in keys[1:]:
        index = keys.index(entry.key)
        entries.insert(index - 1, entries.pop(index))
        for position, each in enumerate(entries):
            each.position = position


def can_retire(session: Session, entry: Listed) -> bool:
    """A question needs two types to choose between, and a child always needs someone to call."""
    others = [each for each in in_use(session, type(entry)) if each.key != entry.key]
    return len(others) >= (2 if isinstance(entry, ViolenceType) else 1)


def dependents(session: Session, kind: ViolenceType) -> Dependents:
    others = {each.key for each in in_use(session, ViolenceType)} - {kind.key}
    query = select(Revision.required).where(
        Revision.id == Scenario.revision_id,
        Scenario.set_id == ScenarioSet.id,
        ~col(Scenario.removed),
        ~col(ScenarioSet.archived),
    )
    alone = [others.isdisjoint(keys) for keys in session.exec(query) if kind.key in keys]
    return Dependents(alone.count(False), alone.count(True))
