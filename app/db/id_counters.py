"""The tables' id counters. Backups include them, so a deleted row's id is never reused."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import Connection, Table, func, select, text

_SEQUENCE = "pg_get_serial_sequence(quote_ident(:table), :column)"


def last_id(connection: Connection, table: Table) -> int:
    """The highest ever handed out, or 0."""
    column = table.autoincrement_column
    if column is None:
        return 0
    if connection.dialect.name == "sqlite":
        counter = "SELECT seq FROM sqlite_sequence WHERE name = :table"
    else:
        counter = f"SELECT pg_sequence_last_value({_SEQUENCE})"
    counted = connection.scalar(text(counter), {"table": table.name, "column": column.name})
    return max(counted or 0, connection.scalar(select(func.max(column))) or 0)


def skip_ids(connection: Connection, table: Table, up_to: int) -> None:
    """Moves a table's id counter forward, but never back."""
    column = table.autoincrement_column
    if column is None or not up_to:
        return
    last = max(up_to, last_id(connection, table))
    values = {"table": table.name, "column": column.name, "last": last}
    if connection.dialect.name == "sqlite":
        _set_on_sqlite(connection, table.name, last)
    else:
        connection.execute(text(f"SELECT setval({_SEQUENCE}, :last)"), values)


@contextmanager
def keeping_counters(connection: Connection) -> Iterator[None]:
    """Restores the id counters afterwards, since SQLite resets one when its table is rebuilt."""
    before = _sqlite_counters(connection)
    yield
    for name, last in _sqlite_counters(connection).items():
        before[name] = max(last, before.get(name, 0))
    for name, last in before.items():
        _set_on_sqlite(connection, name, last)


def _sqlite_counters(connection: Connection) -> dict[str, int]:
    exists = text("SELECT 1 FROM sqlite_master WHERE name = 'sqlite_sequence'")
    if connection.dialect.name != "sqlite" or not connection.scalar(exists):
        return {}
    return {row.name: row.seq for row in connection.execute(text("SELECT * FROM sqlite_sequence"))}


def _set_on_sqlite(connection: Connection, table: str, last: int) -> None:
    values = {"table": table, "last": last}
    connection.execute(text("DELETE FROM sqlite_sequence WHERE name = :table"), values)
    connection.execute(text("INSERT INTO sqlite_sequence VALUES (:table, :last)"), values)
