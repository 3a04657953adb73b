"""This process's queue of writers, and group commit: writes that wait together share one fsync.

`commit` returns only when the write is on disk, and raises only that write's own error or an
outage. If one write fails, the group is rolled back and each is run again alone.
"""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import Context, copy_context
from dataclasses import dataclass, field
from threading import Lock, Semaphore

from sqlalchemy import Connection

from app.db.errors import UnavailableError

_BRIEF_SECONDS = 0.1


class Writers:
    """A queue of writers. During an outage the first few keep trying and the rest fail at once.

    Otherwise waiting taps would fill every thread, and all pages would queue behind them.
    """

    def __init__(self, places: int, timeout: float) -> None:
        self._places = Lock() if places == 1 else Semaphore(places)
        self._timeout = timeout
        self._served = 0
        self.failing = False

    @contextmanager
    def turn(self) -> Iterator[None]:
        if not self._wait():
            self.failing = True
            raise UnavailableError("database is locked")
        outage = False
        try:
            yield
        except UnavailableError:
            outage = True
            raise
        finally:
            self.failing = outage
            self._served += not outage
            self._places.release()

    def _wait(self) -> bool:
        """Gives up only when no write has finished for a whole timeout."""
        served = None
        while served != self._served:
            served = self._served
            if self._places.acquire(timeout=_BRIEF_SECONDS if self.failing else self._timeout):
                return True
        return False


Work = Callable[[Connection], None]


@dataclass(eq=False)
class _Write:
    work: Work
    context: Context = field(default_factory=copy_context)  # holds its request's language
    done: bool = False
    error: Exception | None = None


class GroupCommit:
    """The thread that gets its turn in `writers` commits every waiting write together.

    `writers` must admit one thread at a time.
    """

    def __init__(
        self, writers: Writers, begin: Callable[[], AbstractContextManager[Connection]]
    ) -> None:
        self._writers = writers
        self._begin = begin
        self._waiting = deque[_Write]()

    def commit(self, work: Work) -> None:
        write = _Write(work)
        self._waiting.append(write)
        try:
            with self._writers.turn():
                if not write.done:
                    self._write_all(self._take_waiting())
                if write.error:
                    raise write.error
        finally:
            write.done = True  # one that gave up waiting is not written later

    def _take_waiting(self) -> list[_Write]:
        waiting = [self._waiting.popleft() for _write in range(len(self._waiting))]
        return [write for write in waiting if not write.done]

    def _write_all(self, batch: list[_Write]) -> None:
        error = self._attempt(batch)
        # An outage fails them all. Any other error belongs to one write, so each is tried alone.
        if error and len(batch) > 1 and not isinstance(error, UnavailableError):
            for write in batch:
                self._write_all([write])
            return
        for write in batch:
            write.done, write.error = True, error

    def _attempt(self, batch: list[_Write]) -> Exception | None:
        try:
            with self._begin() as connection:
                for write in batch:
                    write.context.run(write.work, connection)
        except Exception as error:
            return error
        return None
