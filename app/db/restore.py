"""Loading a backup into either database, all or nothing."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory
from urllib.parse import quote

from sqlalchemy import Connection, text
from sqlalchemy.exc import DBAPIError

from app.db.backup import hold_the_same, replace_rows, tables_of, write_backup
from app.db.database import Database
from app.db.engines import APPLICATION_NAME, SQLITE
from app.db.errors import (
    DamagedError,
    NotABackupError,
    NotEmptyError,
    StillServingError,
    UnavailableError,
)
from app.db.formats import current_format, format_of, upgrade
from app.db.migrate import rebuilding
from app.db.tables import Base
from app.db.tables.accounts import OneTimeLink
from app.db.tables.server import Tries
from app.db.tables.site import SiteEvent

# Tables that merely starting a server writes to. Their rows do not mean that the site is in use.
_SHORT_LIVED = (OneTimeLink.core().name, Tries.core().name, SiteEvent.core().name)
_OTHER_CONNECTIONS = text(
    "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()"
    " AND application_name = :name AND pid <> pg_backend_pid()"
).bindparams(name=APPLICATION_NAME)


@contextmanager
def opened_backup(file: Path) -> Iterator[Database]:
    """A checked copy of the backup, migrated to the current format. The file is only read."""
    with TemporaryDirectory() as folder:
        copy = Path(folder, "backup.sqlite3")
        _copy_if_sound(file, copy)
        with closing(Database(f"{SQLITE}{copy}")) as backup:
            try:
                with rebuilding(backup) as connection:
                    format_of(connection)  # refuses a newer one
                    upgrade(connection)
                    for table in Base.metadata.sorted_tables:  # fails if one is incomplete
                        connection.execute(table.select().limit(0))
            except (DBAPIError, DamagedError):
                raise NotABackupError from None
            yield backup


def restore(
    backup: Database, database: Database, *, first_start: Database, keep_replaced: Path | None
) -> bool:
    """Loads `backup` into `database`, and returns whether that replaced a site in use.

    Such a site is first saved to `keep_replaced`, and is not replaced if that is None. A database
    that holds just what `first_start` does is not in use.
    """
    if _others_are_connected(database):  # they cache games and revisions by id
        raise StillServingError
    with rebuilding(database) as target, backup.engine.connect() as source:
        in_use = _is_in_use(target, first_start)
        if in_use:
            if keep_replaced is None:
                raise NotEmptyError
            keep_replaced.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            write_backup(database, keep_replaced)
        if not database.is_sqlite:
            _shut_out_servers(database, target)
        upgrade(target)
        replace_rows(source, target)
    return in_use


def read_only_uri(file: PurePath) -> str:
    """SQLite's URI for the file.

    `as_uri` would give a network drive a host, which SQLite refuses.
    """
    path = quote(os.fsencode(file.as_posix()), safe="/:")
    return f"file:///{path.removeprefix('/')}?mode=ro"


def _copy_if_sound(file: Path, copy: Path) -> None:
    with (
        closing(sqlite3.connect(read_only_uri(file.resolve()), uri=True)) as source,
        closing(sqlite3.connect(copy)) as target,
    ):
        try:
            formats = source.execute("SELECT version_num FROM alembic_version").fetchall()
            verdict = source.execute("PRAGMA integrity_check").fetchall()
            source.execute("SELECT 1 FROM game, move LIMIT 0")  # fails for another program's file
        except sqlite3.DatabaseError:
            raise NotABackupError from None
        if len(formats) != 1 or verdict != [("ok",)]:
            raise NotABackupError
        source.backup(target)


def _is_in_use(connection: Connection, first_start: Database) -> bool:
    found = format_of(connection)
    if found != current_format():
        return found is not None
    with first_start.engine.connect() as untouched:
        return not hold_the_same(untouched, connection, ignoring=_SHORT_LIVED)


def _others_are_connected(database: Database) -> bool:
    database.close()  # our own
    with database.engine.connect() as connection:
        connection.detach()
        if not database.is_sqlite:
            return _others_on_postgresql(connection)
        try:
            connection.exec_driver_sql("PRAGMA locking_mode = EXCLUSIVE")
            connection.exec_driver_sql("BEGIN EXCLUSIVE")
        except UnavailableError as error:
            if "locked" not in str(error):
                raise
            return True
        return False


def _others_on_postgresql(connection: Connection) -> bool:
    time.sleep(0.2)  # the server takes a moment to notice a connection that has closed
    return bool(connection.scalar(_OTHER_CONNECTIONS))


def _shut_out_servers(database: Database, target: Connection) -> None:
    """After PostgreSQL restarts, an idle server has no connection, and may open one at any time.

    From here it can read nothing until the commit, so it caches nothing that is being replaced.
    """
    name = target.dialect.identifier_preparer.quote
    for table in set(tables_of(target)) & set(Base.metadata.tables):
        target.exec_driver_sql(f"LOCK TABLE {name(table)}")
    database.engine.dispose()  # our own idle connections
    if _others_on_postgresql(target):
        raise StillServingError
