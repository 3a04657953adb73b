"""The queue of this process's writers."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock, Semaphore

from app.db.errors import UnavailableError

_BRIEF_SECONDS = 0.1


class Writers:
    """While writes fail, those at the head keep trying and the rest are turned away at once.

    Otherwise waiting taps would fill every thread, and all pages would queue behind them.
    """

    def __init__(self, places: int, patience: float) -> None:
        self._places = Lock() if places == 1 else Semaphore(places)
        self._patience = patience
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
        """A queue that moves is only long, so the wait goes on."""
        served = None
        while served != self._served:
            served = self._served
            if self._places.acquire(timeout=_BRIEF_SECONDS if self.failing else self._patience):
                return True
        return False
