"""The inbox's messages and flags: counting, reading, marking and erasing them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from sqlmodel import Session, col, delete, func, select, update

from app.db import Database, among
from app.db.tables.inbox import Flag, Message
from app.db.tables.library import Revision, Scenario, ScenarioSet

Kind = Literal["message", "flag"]
TABLES: dict[Kind, type[Message] | type[Flag]] = {"message": Message, "flag": Flag}


@dataclass(frozen=True)
class Entry:
    kind: Kind
    row: Message | Flag
    revision: Revision | None = None  # the text as it was when it was flagged
    language: str = ""  # of that text


def count_entries(session: Session, *, done: bool) -> int:
    return sum(
        session.exec(select(func.count()).where(col(table.done) == done)).one()
        for table in TABLES.values()
    )


def count_waiting(database: Database) -> int:
    """For the admin's menu, since no mail tells anyone that something has come."""
    with database.read() as session:
        return count_entries(session, done=False)


def read_page(session: Session, rows: slice, *, done: bool) -> list[Entry]:
    """The newest first."""
    messages = select(Message).filter_by(done=done).order_by(col(Message.id).desc())
    flags = (
        select(Flag, Revision, ScenarioSet.language)
        .filter_by(done=done)
        .join(Revision, col(Revision.id) == Flag.revision_id)
        .join(Scenario, col(Scenario.id) == Flag.scenario_id)
        .join(ScenarioSet, col(ScenarioSet.id) == Scenario.set_id)
    )
    flags = flags.order_by(col(Flag.received_at).desc(), col(Flag.id).desc())
    entries = [
        *(Entry("message", message) for message in session.exec(messages.limit(rows.stop))),
        *(Entry("flag", *row) for row in session.exec(flags.limit(rows.stop))),
    ]
    entries.sort(key=lambda entry: entry.row.received_at, reverse=True)
    return entries[rows]


def done_ids(session: Session, kind: Kind) -> list[int]:
    table = TABLES[kind]
    return list(session.exec(select(table.id).where(col(table.done))))


def mark(session: Session, kind: Kind, ids: Iterable[int], *, done: bool) -> None:
    table = TABLES[kind]
    session.exec(update(table).where(among(col(table.id), ids)).values(done=done))


def erase(session: Session, kind: Kind, entry_id: int) -> None:
    session.exec(delete(TABLES[kind]).filter_by(id=entry_id))


def erase_if_done(session: Session, kind: Kind, ids: Iterable[int]) -> None:
    table = TABLES[kind]
    session.exec(delete(table).where(col(table.done), among(col(table.id), ids)))
