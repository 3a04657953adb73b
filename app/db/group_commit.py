"""Group commit: writes that wait together share one transaction, and so one fsync.

`commit` returns only when the write is on disk, and raises only that write's own error or an
outage. If one write fails, the group is rolled back and each is run again alone.
"""

from collections import deque
from collections.abc import Callable
from contextlib import AbstractContextManager
from contextvars import Context, copy_context
from dataclasses import dataclass, field

from sqlalchemy import Connection

from app.db.errors import UnavailableError
from app.db.writers import Writers

Work = Callable[[Connection], None]


@dataclass(eq=False)
class _Write:
    work: Work
    context: Context = field(default_factory=copy_context)  # holds its request's language
    done: bool = False
    error: Exception | None = None


class GroupCommit:
    """The first thread past `writers` runs every waiting write. It must admit one at a time."""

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
        # An outage is everybody's. Any other error is one writer's, and must not cancel the rest.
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
