"""How much disk the database uses, and how much it has left."""

import shutil
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import Connection, text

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
