"""Reading the short lists: characters, types of violence and help contacts."""

from functools import cache
from typing import Any, TypeVar

from sqlmodel import Session, col, select
from sqlmodel.sql.expression import SelectOfScalar

from app.db.tables.library import Listed

Entry = TypeVar("Entry", bound=Listed)


def all_entries(session: Session, table: type[Entry]) -> list[Entry]:
    return list(session.exec(_in_order(table)))


def in_use(session: Session, table: type[Entry]) -> list[Entry]:
    return [entry for entry in all_entries(session, table) if not entry.retired]


@cache  # building a query costs more than running it
def _in_order(table: type[Listed]) -> SelectOfScalar[Any]:
    return select(table).order_by(col(table.position), col(table.key))
