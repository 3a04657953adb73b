"""Transactions. Each opens and commits inside one `with`, and none is opened inside another."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from contextvars import ContextVar
from weakref import WeakValueDictionary

from sqlalchemy import Connection, event, text
from sqlmodel import Session

from app.db.engines import POOL_SIZE, open_engine
from app.db.errors import UnavailableError
from app.db.group_commit import GroupCommit, Work, Writers

# A tap may wait this long twice, in our queue and for the database. A tablet gives up after 8 s.
TIMEOUT_SECONDS = 3
STARTUP_TIMEOUT_SECONDS = 60  # another process may be migrating

_READERS_WAIT_MS = 50  # each try at emptying the WAL holds up the writers for this long
_PURGE_TRIES = 20

_SITE_LOCK = text("SELECT pg_advisory_xact_lock(1200)")
_KEY_LOCK = text("SELECT pg_advisory_xact_lock(hashtextextended(:key, 0))")

# Extra work to run inside each of this request's writes, so that both commit or roll back together.
with_each_write = ContextVar[Work | None]("with_each_write", default=None)


class Database:
    def __init__(self, url: str, timeout: float = TIMEOUT_SECONDS) -> None:
        self.engine = open_engine(url, timeout)
        self.timeout = timeout
        self.is_sqlite = self.engine.dialect.name == "sqlite"
        self.cache_scope = object()  # a new one makes every `Cache` miss
        self.purge_pending = False
        self._held: Connection | None = None
        # SQLite's busy handler sleeps between tries, so this process's writers queue instead.
        # On PostgreSQL the queues keep waiting writers from taking the readers' connections.
        self._sole_writers = Writers(1, timeout)
        self.writers = self._sole_writers if self.is_sqlite else Writers(POOL_SIZE - 3, timeout)
        self._writers_by_key = WeakValueDictionary[str, Writers]()
        self._group_commit = GroupCommit(self._sole_writers, self._begin_sqlite)
        event.listen(self.engine, "invalidate", self._drop_caches)

    @contextmanager
    def read(self) -> Iterator[Session]:
        """Each statement sees what is committed when it runs. Nothing may be written here."""
        with Session(self.engine) as session:
            yield session

    @contextmanager
    def write(self) -> Iterator[Session]:
        """One `write` at a time on the whole site: for admins, commands and upkeep."""
        with self._begin(self._sole_writers) as connection:
            self.exclude_other_writers(connection)
            with Session(connection, expire_on_commit=False) as session:
                yield session
                session.flush()

    @contextmanager
    def write_keyed(self, key: str | None = None) -> Iterator[Session]:
        """One writer at a time for each key, such as "lesson 7": for players and facilitators.

        On PostgreSQL it runs beside `write` and other keys, so only what the key guards still
        holds at commit. One that only adds rows needs no key.
        """
        with (
            self._queue_for(key),
            self._begin(self.writers) as connection,
            Session(connection, expire_on_commit=False) as session,
        ):
            if key:
                self.lock(session, key)
            yield session
            session.flush()

    def lock(self, session: Session, key: str) -> None:
        """Locks a key from now until the commit. Read what the key guards only after this call."""
        if not self.is_sqlite:
            session.connection().execute(_KEY_LOCK, {"key": key})

    def write_concurrently(self) -> AbstractContextManager[Connection]:
        """For writes that a unique constraint keeps safe: PostgreSQL runs these side by side."""
        return self._begin(self.writers)

    def write_grouped(self, work: Work) -> None:
        """`write_concurrently` with group commit. It returns once `work` is on disk.

        `work` may run in another thread, and again after a rollback, so it must touch nothing
        but the connection.
        """
        if self.is_sqlite and with_each_write.get() is None:
            self._group_commit.commit(work)
        else:  # PostgreSQL groups commits itself
            with self.write_concurrently() as connection:
                work(connection)

    def exclude_other_writers(self, connection: Connection) -> None:
        if not self.is_sqlite:
            connection.execute(_SITE_LOCK)

    def purge_deleted(self) -> None:
        """Empties SQLite's WAL, which holds copies of erased rows. Call it after the commit.

        If a long read, such as a backup, is in the way, `purge_pending` stays set.
        """
        if not self.is_sqlite:
            return
        self.purge_pending = True
        with suppress(UnavailableError):  # the deletion itself is committed
            for _try in range(_PURGE_TRIES):
                # Before SQLite 3.51.3, a checkpoint that races a commit can lose it.
                with self.writers.turn():
                    if self._empty_wal():
                        self.purge_pending = False
                        return

    def close(self) -> None:
        if self._held:
            self._held.close()
        self._held = None
        self.engine.dispose()

    def _drop_caches(self, *_lost_connection: object) -> None:
        """Empties the caches, since a restore while we were disconnected may have reused ids."""
        self.cache_scope = object()

    def _queue_for(self, key: str | None) -> AbstractContextManager[None]:
        """The queue for a key, so that writers waiting for it do not each hold a connection."""
        if self.is_sqlite or key is None:
            return nullcontext()
        return self._writers_by_key.setdefault(key, Writers(1, self.timeout)).turn()

    def _empty_wal(self) -> bool:
        with self.engine.connect() as connection:
            run = connection.exec_driver_sql
            run(f"PRAGMA busy_timeout = {_READERS_WAIT_MS}")
            try:
                return not run("PRAGMA wal_checkpoint(TRUNCATE)").one().busy
            finally:
                run(f"PRAGMA busy_timeout = {int(self.timeout * 1000)}")

    @contextmanager
    def _begin(self, writers: Writers) -> Iterator[Connection]:
        begin = self._begin_sqlite if self.is_sqlite else self._begin_postgresql
        with writers.turn(), begin() as connection:
            if work := with_each_write.get():
                work(connection)
            yield connection

    @contextmanager
    def _begin_postgresql(self) -> Iterator[Connection]:
        with (
            self.engine.connect() as connection,
            connection.execution_options(isolation_level="READ COMMITTED").begin(),
        ):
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
