"""Connections to either database, set up so that a commit is on disk."""

import json
from functools import partial
from pathlib import Path
from sqlite3 import Connection as SQLiteConnection

from sqlalchemy import Engine, create_engine, event, make_url

_to_json = partial(json.dumps, ensure_ascii=False, separators=(",", ":"))
LOCK_TIMEOUT_SECONDS = 5


def open_engine(address: str) -> Engine:
    url = make_url(address)
    if url.get_backend_name() != "sqlite":
        return create_engine(
            url.set(drivername="postgresql+psycopg"),
            pool_size=10,
            max_overflow=0,
            pool_pre_ping=True,
            json_serializer=_to_json,
            hide_parameters=True,
        )
    Path(url.database or "").parent.mkdir(parents=True, exist_ok=True)
    engine = create_engine(
        url,
        pool_size=10,
        max_overflow=-1,
        connect_args={"timeout": LOCK_TIMEOUT_SECONDS},
        json_serializer=_to_json,
        hide_parameters=True,
    )
    event.listen(engine, "connect", _make_durable)
    return engine


def _make_durable(connection: SQLiteConnection, _record: object) -> None:
    connection.isolation_level = None  # Database begins each transaction itself
    for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
        connection.execute(f"PRAGMA {pragma}")
