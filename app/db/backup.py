"""A backup is one SQLite file: the whole site at one instant, from either database."""

import os
from contextlib import closing
from pathlib import Path
from tempfile import mkstemp

from sqlalchemy import Connection

from app.db.database import Database
from app.db.engines import SQLITE
from app.db.formats import format_of, upgrade
from app.db.rows import replace_rows


def write_backup(database: Database, file: Path) -> None:
    """Holds up no writer. The file appears whole or not at all, for its owner's eyes only."""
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
