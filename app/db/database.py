"""Transactions. Each opens and commits inside one `with`, and none is opened inside another."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from threading import Lock

from sqlalchemy import Connection, text
from sqlmodel import Session

from app.db.engines import open_engine
from app.db.memo import Memo

_ONE_WRITER = text("SELECT pg_advisory_xact_lock(1200)")


class Database:
    def __init__(self, url: str) -> None:
        self.engine = open_engine(url)
        self.is_sqlite = self.engine.dialect.name == "sqlite"
        self.memo = Memo()
        # SQLite's busy handler sleeps between tries, so this process's writers queue instead.
        self._writers = Lock() if self.is_sqlite else nullcontext()

    @contextmanager
    def read(self) -> Iterator[Session]:
        with Session(self.engine) as session:
            yield session

    @contextmanager
    def write(self) -> Iterator[Session]:
        """One writer at a time on either database, so what is read here still holds at commit."""
        with self.transaction() as connection:
            self.exclude_other_writers(connection)
            with Session(connection, expire_on_commit=False) as session:
                yield session
                session.flush()

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        """For writes that a unique constraint keeps safe: PostgreSQL runs these side by side."""
        with self._writers, self.engine.begin() as connection:
            if self.is_sqlite:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    def exclude_other_writers(self, connection: Connection) -> None:
        if not self.is_sqlite:
            connection.execute(_ONE_WRITER)

    def close(self) -> None:
        self.engine.dispose()
