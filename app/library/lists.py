"""Reading the short lists: characters, types of violence, help contacts, places and topics."""

from typing import TypeVar

from sqlmodel import Session, col, select

from app.db.tables.library import Listed

Entry = TypeVar("Entry", bound=Listed)


def all_entries(session: Session, table: type[Entry]) -> list[Entry]:
    return list(session.exec(select(table).order_by(col(table.position), col(table.key))))


def in_use(session: Session, table: type[Entry]) -> list[Entry]:
    return [entry for entry in all_entries(session, table) if not entry.retired]
