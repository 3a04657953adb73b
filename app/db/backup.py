"""A backup is one SQLite file: the whole site at one instant, from either database."""

import os
from collections import Counter
from collections.abc import Container
from contextlib import closing
from pathlib import Path
from tempfile import mkstemp

from sqlalchemy import (
    JSON,
    ColumnElement,
    Connection,
    DateTime,
    MetaData,
    Table,
    Text,
    cast,
    func,
    select,
)
from sqlalchemy.types import NullType

from app.db.database import Database
from app.db.engines import SQLITE
from app.db.formats import format_of, upgrade
from app.db.id_counters import last_id, skip_ids


def write_backup(database: Database, file: Path) -> None:
    """Writes a backup without blocking writers.

    The file appears atomically, and only its owner can read it.
    """
    descriptor, name = mkstemp(dir=file.parent, prefix=f".{file.name}.", suffix=".partial")
    os.close(descriptor)
    partial = Path(name)
    try:
        with database.engine.connect() as connection:
            if database.is_sqlite:
                # Unlike a copy of the file, this has the latest commits and no deleted rows.
                connection.exec_driver_sql("VACUUM INTO ?", (name,))
            else:
                _convert(connection.execution_options(isolation_level="REPEATABLE READ"), partial)
        with partial.open("r+b") as written:
            os.fsync(written)
        partial.replace(file)
    finally:
        for leftover in (partial, Path(f"{name}-journal")):
            leftover.unlink(missing_ok=True)


def _convert(source: Connection, file: Path) -> None:
    with closing(Database(f"{SQLITE}{file}")) as copy, copy.write_concurrently() as target:
        upgrade(target, format_of(source) or "base")
        replace_rows(source, target)


_BATCH = 2000


def tables_of(connection: Connection) -> dict[str, Table]:
    """The database's actual tables, parents first. The code declares only the current format's."""
    metadata = MetaData()
    metadata.reflect(connection)
    return {
        table.name: table for table in metadata.sorted_tables if table.name != "alembic_version"
    }


def replace_rows(source: Connection, target: Connection) -> None:
    """Tables that only one side has, such as a PostgreSQL extension's, are left alone."""
    originals = tables_of(source)
    copies = [table for name, table in tables_of(target).items() if name in originals]
    for copy in reversed(copies):
        target.execute(copy.delete())
    for copy in copies:
        original = originals[copy.name]
        for column in copy.columns:
            if isinstance(column.type, JSON):
                column.type = NullType()  # it arrives as text
        query = select(*map(_verbatim, original.columns)).order_by(*original.primary_key)
        rows = source.execute(query.execution_options(yield_per=_BATCH))
        for batch in rows.mappings().partitions():
            target.execute(copy.insert(), [dict(row) for row in batch])
        skip_ids(target, copy, last_id(source, original))


def hold_the_same(one: Connection, other: Connection, ignoring: Container[str]) -> bool:
    """Whether two databases hold the same rows, ignoring timestamps.

    Only the tables in `one` are compared, so pass the smaller database as `one`.
    """
    others = tables_of(other)
    return all(
        _count(one, table) == _count(other, others[name])
        and _timeless_rows(one, table) == _timeless_rows(other, others[name])
        for name, table in tables_of(one).items()
        if name not in ignoring
    )


def _count(connection: Connection, table: Table) -> int:
    return connection.execute(select(func.count()).select_from(table)).scalar_one()


def _timeless_rows(connection: Connection, table: Table) -> Counter[object]:
    columns = [column for column in table.columns if not isinstance(column.type, DateTime)]
    columns.sort(key=lambda column: column.name)
    return Counter(map(tuple, connection.execute(select(*map(_verbatim, columns)))))


def _verbatim(column: ColumnElement[object]) -> ColumnElement[object] | ColumnElement[str]:
    """JSON stays text, since decoding it would confuse its null with SQL's."""
    return cast(column, Text).label(column.name) if isinstance(column.type, JSON) else column
