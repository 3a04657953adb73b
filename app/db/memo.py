"""A bounded memory of values that never go out of date, such as a committed move's result."""

from collections.abc import Hashable
from threading import Lock
from typing import Any

from cachetools import LRUCache

# In units of about 200 bytes: room for some 1,000 matches in play.
CAPACITY = 60_000


class Memo:
    def __init__(self) -> None:
        self._lock = Lock()
        self._entries = LRUCache[Hashable, tuple[Any, int]](CAPACITY, lambda entry: entry[1])

    def get(self, key: Hashable) -> Any:
        with self._lock:
            entry = self._entries.get(key)
        return entry[0] if entry else None

    def put(self, key: Hashable, value: object, size: int) -> None:
        with self._lock:
            self._entries[key] = (value, size)
