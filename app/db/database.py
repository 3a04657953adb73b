"""Transactions. Each opens and commits inside one `with`, and none is opened inside another."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from sqlalchemy import Connection, text
from sqlmodel import Session

from app.db.engines import POOL_SIZE, open_engine
from app.db.group_commit import GroupCommit, Work
from app.db.writers import Writers

# Seconds. A tap may wait twice, in our queue and for the database, and a tablet gives up after 8.
PATIENCE = 3
PATIENCE_AT_START = 60  # another process may be migrating

_ONE_WRITER = text("SELECT pg_advisory_xact_lock(1200)")


class Database:
    def __init__(self, url: str, patience: float = PATIENCE) -> None:
        self.engine = open_engine(url, patience)
        self.patience = patience
        self.is_sqlite = self.engine.dialect.name == "sqlite"
        self.cache_scope = object()  # a new one makes every `Cache` miss
        self._held: Connection | None = None
        # SQLite's busy handler sleeps between tries, so this process's writers queue instead.
        # On PostgreSQL the queues keep waiting writers from taking the readers' connections.
        self._sole_writers = Writers(1, patience)
        self.writers = self._sole_writers if self.is_sqlite else Writers(POOL_SIZE - 3, patience)
        self._group_commit = GroupCommit(self._sole_writers, self._begin_sqlite)

    @contextmanager
    def read(self) -> Iterator[Session]:
        with Session(self.engine) as session:
            yield session

    @contextmanager
    def write(self) -> Iterator[Session]:
        """One writer at a time on either database, so what is read here still holds at commit."""
        with self._begin(self._sole_writers) as connection:
            self.exclude_other_writers(connection)
            with Session(connection, expire_on_commit=False) as session:
                yield session
                session.flush()

    def write_concurrently(self) -> AbstractContextManager[Connection]:
        """For writes that a unique constraint keeps safe: PostgreSQL runs these side by side."""
        return self._begin(self.writers)

    def write_grouped(self, work: Work) -> None:
        """`write_concurrently` with group commit. It returns once `work` is on disk.

        `work` may run in another thread, and again after a rollback, so it must touch nothing
        but the connection.
        """
        if self.is_sqlite:
            self._group_commit.commit(work)
        else:  # PostgreSQL groups commits itself
            with self.write_concurrently() as connection:
                work(connection)

    def exclude_other_writers(self, connection: Connection) -> None:
        if not self.is_sqlite:
            connection.execute(_ONE_WRITER)

    def close(self) -> None:
        if self._held:
            self._held.close()
        self._held = None
        self.engine.dispose()

    @contextmanager
    def _begin(self, writers: Writers) -> Iterator[Connection]:
        begin = self._begin_sqlite if self.is_sqlite else self.engine.begin
        with writers.turn(), begin() as connection:
            yield connection

    @contextmanager
    def _begin_sqlite(self) -> Iterator[Connection]:
        """The one writer keeps its connection, and with it SQLite's cache of pages."""
        connection = self._held = self._held or self.engine.connect()
        try:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection
            connection.commit()
        except BaseException:
            connection.rollback()
            # After a failed commit, SQLAlchemy counts the transaction as over and SQLite may not.
            connection.connection.rollback()
            raise
