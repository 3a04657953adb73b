"""Characters, types of violence, places, topics and help contacts: editing the lists.

None is ever deleted: scenarios name their types by key, and an upgrade adds what is missing.
"""

from collections.abc import Collection
from itertools import count
from typing import Literal

from sqlmodel import Session, col, update

from app.db.tables.library import (
    Character,
    HelpContact,
    Listed,
    Place,
    Topic,
    ViolenceType,
)
from app.editor.entry_form import EntryForm
from app.editor.violence_types import names_of
from app.library.lists import all_entries, in_use
from app.library.sets import slug_of

ListName = Literal["valdstyper", "karaktarer", "hjalp", "platser", "amnen"]
TABLES: dict[ListName, type[Listed]] = {
    "valdstyper": ViolenceType,
    "karaktarer": Character,
    "hjalp": HelpContact,
    "platser": Place,
    "amnen": Topic,
}


def add_entry(session: Session, table: type[Listed], form: EntryForm) -> Listed:
    entries = all_entries(session, table)
    wanted, taken = slug_of(form.name_sv) or "egen", {entry.key for entry in entries}
    keys = (f"{wanted}-{number}" if number > 1 else wanted for number in count(1))
    place = {
        "key": next(key for key in keys if key not in taken),
        "position": max((entry.position for entry in entries), default=0) + 1,
    }
    entry = table.model_validate(form.columns(table) | place)
    session.add(entry)
    return entry


_Renamed = ViolenceType | Topic  # these keep their former names


def update_entry(entry: Listed, form: EntryForm) -> None:
    before = [*entry.former_names, *names_of(entry)] if isinstance(entry, _Renamed) else []
    entry.sqlmodel_update(form.columns(type(entry), entry))
    if isinstance(entry, _Renamed):
        entry.former_names = [name for name in before if name not in names_of(entry)]


def move_up(session: Session, entry: Listed) -> None:
    entries = in_use(session, type(entry))
    keys = [each.key for each in entries]
    if entry.key in keys[1:]:
        index = keys.index(entry.key)
        entries.insert(index - 1, entries.pop(index))
        for position, each in enumerate(entries):
            each.position = position


def can_retire(session: Session, entry: Listed) -> bool:
    """Whether an entry may be retired. Two types must remain, and one entry in any other list.

    A question needs two types to choose between, and a child always needs someone to call. A topic
    is never retired, since a class may be leaving it out.
    """
    if isinstance(entry, Topic):
        return False
    others = [each for each in in_use(session, type(entry)) if each.key != entry.key]
    return len(others) >= (2 if isinstance(entry, ViolenceType) else 1)


def confirm_topics_as_taken(session: Session, keys: Collection[str]) -> None:
    session.exec(update(Topic).where(col(Topic.key).in_(keys)).values(unconfirmed=False))
