"""Bringing a database up to this release's tables."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from sqlalchemy import Connection

from app.db.backup import write_backup
from app.db.database import Database
from app.db.errors import DamagedError, UnavailableError
from app.db.formats import current_format, format_of, upgrade


def migrate(database: Database, backup: Path | None = None) -> None:
    """All or nothing, and safe when several processes start at once.

    A database in an older format is first saved as the file `backup`.
    """
    with database.engine.connect() as connection:
        found = format_of(connection)  # refuses a newer one before anything is written
    if database.is_sqlite:
        _use_write_ahead_log(database)
    if found == current_format():
        return
    with ExitStack() as on_failure:
        with rebuilding(database) as connection:
            found = format_of(connection)  # another process may have got here first
            if backup and found not in (None, current_format()):
                backup.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                write_backup(database, backup)
                # A failed migration changes nothing, so delete its backup: repeated starts would
                # fill the disk.
                on_failure.callback(backup.unlink)
            upgrade(connection)
        on_failure.pop_all()


@contextmanager
def rebuilding(database: Database) -> Iterator[Connection]:
    """An exclusive write transaction, in which the schema may change."""
    with database.engine.connect() as connection:
        if database.is_sqlite:
            connection.detach()  # so that no request inherits the pragma
            # With foreign keys on, rebuilding a table would delete its children.
            connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        else:
            connection.execution_options(isolation_level="READ COMMITTED")
        database.exclude_other_writers(connection)
        yield connection
        if database.is_sqlite and connection.exec_driver_sql("PRAGMA foreign_key_check").first():
            raise DamagedError
        connection.commit()


def _use_write_ahead_log(database: Database) -> None:
    """Switches to WAL, with retries: if two processes switch at once, SQLite fails one of them."""
    deadline = time.monotonic() + database.timeout
    while True:
        try:
            with database.engine.connect() as connection:
                connection.exec_driver_sql("PRAGMA journal_mode = WAL")
            return
        except UnavailableError as error:
            if "locked" not in str(error) or time.monotonic() > deadline:
                raise
            time.sleep(0.05)
