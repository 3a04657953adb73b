"""Connections to either database, set up so that a commit is on disk and no wait is endless."""

import json
import sqlite3
import stat
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Engine, create_engine, event, make_url
from sqlalchemy.engine import ExceptionContext
from sqlalchemy.exc import ArgumentError, OperationalError

from app.db.errors import BadAddressError, MissingDriverError, UnavailableError

SQLITE = "sqlite:///"
POOL_SIZE = 10
APPLICATION_NAME = "beastander"

_OPTIONS: dict[str, Any] = {
    "pool_size": POOL_SIZE,
    "pool_use_lifo": True,  # the last-used connection has warm caches
    "json_serializer": partial(json.dumps, ensure_ascii=False, separators=(",", ":")),
    "hide_parameters": True,
}
# The address may override these.
_POSTGRESQL_DEFAULTS = {
    "client_encoding": "utf8",
    "connect_timeout": "5",
    "keepalives_idle": "10",
    "tcp_user_timeout": "20000",
}
_SQLITE_OUTAGES = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_PROTOCOL,
    sqlite3.SQLITE_READONLY,
}
# SQLSTATE classes that mean an outage: connection, read-only standby, rollback, resources, locks,
# shutdown, system.
_POSTGRESQL_OUTAGES = ("08", "25006", "25P03", "40", "53", "55P03", "57", "58")


def open_engine(address: str, timeout: float) -> Engine:
    """`timeout` is how many seconds to wait for a lock."""
    if address.startswith(SQLITE):
        engine = _open_sqlite(Path(address.removeprefix(SQLITE)), timeout)
    else:
        engine = _open_postgresql(_parse(address), timeout)
    event.listen(engine, "handle_error", _name_outages)
    return engine


def _open_sqlite(file: Path, timeout: float) -> Engine:
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    _keep_from_other_users(file)
    url = URL.create("sqlite", database=str(file))  # not parsed: a folder's name may hold ? or %
    engine = create_engine(url, max_overflow=-1, connect_args={"timeout": timeout}, **_OPTIONS)

    @event.listens_for(engine, "connect")
    def set_up(connection: sqlite3.Connection, _record: object) -> None:
        connection.isolation_level = None  # we begin each transaction ourselves
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA fullfsync = ON")  # on macOS, fsync stops at the disk's cache
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("PRAGMA secure_delete = ON")  # an erased message must not linger
        connection.execute("PRAGMA cache_size = -256")  # KiB; any write empties a reader's cache

    return engine


def _keep_from_other_users(file: Path) -> None:
    """Makes the database's files private if every user can open them. Group access is kept."""
    with suppress(FileExistsError):
        file.touch(0o600, exist_ok=False)
    for each in (file, Path(f"{file}-wal"), Path(f"{file}-shm")):
        with suppress(FileNotFoundError, PermissionError):  # another user may own it
            if each.is_file() and each.stat().st_mode & stat.S_IRWXO:
                each.chmod(0o600)


def _parse(address: str) -> URL:
    try:
        url = make_url(address)
    except (ArgumentError, ValueError):
        raise BadAddressError from None
    # With a bare @ in the password, its tail would be taken for the host, and shown in errors.
    if url.get_backend_name() not in ("postgres", "postgresql") or (
        address.count("@") > 1 + (url.username or "").count("@")
    ):
        raise BadAddressError
    query = {**_POSTGRESQL_DEFAULTS, **url.query, "application_name": APPLICATION_NAME}
    return url.set(drivername="postgresql+psycopg", query=query)


def _open_postgresql(url: URL, timeout: float) -> Engine:
    try:
        engine = create_engine(
            url,
            max_overflow=0,
            pool_pre_ping=True,  # so that a restart between two requests fails neither
            pool_timeout=timeout,
            isolation_level="AUTOCOMMIT",  # as on SQLite; it saves each read two round trips
            **_OPTIONS,
        )
    except ImportError:
        raise MissingDriverError from None

    @event.listens_for(engine, "connect")
    def set_up(connection: Any, _record: object) -> None:
        milliseconds = int(timeout * 1000)
        connection.execute(
            f"SET timezone = 'UTC'; SET lock_timeout = {milliseconds};"
            # A machine that dies in mid-transaction must not keep its locks for hours.
            f"SET idle_in_transaction_session_timeout = {20 * milliseconds}"
        )
        connection.commit()

    return engine


def _name_outages(context: ExceptionContext) -> None:
    if _is_outage(context) and not context.is_pre_ping:  # after a ping the pool reconnects
        error = context.original_exception
        raise UnavailableError(str(error).partition("\n")[0]) from error


def _is_outage(context: ExceptionContext) -> bool:
    error = context.original_exception
    if isinstance(error, sqlite3.Error):
        return getattr(error, "sqlite_errorcode", 0) & 0xFF in _SQLITE_OUTAGES
    if state := getattr(error, "sqlstate", None):
        return bool(state.startswith(_POSTGRESQL_OUTAGES))
    return isinstance(context.sqlalchemy_exception, OperationalError)  # no server answered
