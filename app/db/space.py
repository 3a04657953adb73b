"""The room that the database takes, and what it has left."""

import shutil
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import Connection, text

from app.db.database import Database

_SQLITE_PAGES = text("SELECT * FROM pragma_page_size, pragma_page_count, pragma_freelist_count")
_POSTGRESQL_SIZE = text("SELECT pg_database_size(current_database())")


class Space(NamedTuple):
    """In bytes."""

    used: int
    free: int | None  # PostgreSQL does not tell


def measure_space(connection: Connection) -> Space:
    if connection.dialect.name != "sqlite":
        return Space(connection.execute(_POSTGRESQL_SIZE).scalar_one(), None)
    page, pages, emptied = connection.execute(_SQLITE_PAGES).one()
    disk = shutil.disk_usage(Path(connection.engine.url.database or "").parent)
    return Space((pages - emptied) * page, disk.free + emptied * page)


def empty_the_journal(database: Database) -> None:
    """SQLite's journal keeps copies of erased rows. It is left for next time if it is in use."""
    if not database.is_sqlite:
        return
    with database.engine.connect() as connection:
        connection.exec_driver_sql("PRAGMA wal_checkpoint(PASSIVE)")  # the slow part needs no lock
        connection.exec_driver_sql("PRAGMA busy_timeout = 0")
        try:
            connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
        finally:
            connection.exec_driver_sql(f"PRAGMA busy_timeout = {int(database.patience * 1000)}")
