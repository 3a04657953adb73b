"""A worker's cache of stored values, such as a revision's text."""

from collections.abc import Callable, Hashable, MutableMapping
from threading import Lock
from typing import Generic, TypeVar

from cachetools import LRUCache, TTLCache

from app.db.database import Database

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")


class Cache(Generic[Key, Value]):
    """Least recently used, and safe for threads. Each database has entries of its own.

    Values that another worker can change are kept for `seconds` at most.
    """

    def __init__(
        self,
        capacity: int,
        size_of: Callable[[Value], int] | None = None,
        *,
        seconds: float | None = None,
    ) -> None:
        self._lock = Lock()
        self._entries: MutableMapping[tuple[object, Key], Value] = (
            TTLCache(capacity, seconds, getsizeof=size_of)
            if seconds
            else LRUCache(capacity, size_of)
        )

    def get(self, database: Database, key: Key) -> Value | None:
        with self._lock:
            return self._entries.get((database.cache_scope, key))

    def put(self, database: Database, key: Key, value: Value) -> None:
        with self._lock:
            self._entries[database.cache_scope, key] = value

    def clear(self) -> None:
        with self._lock:
            self._entries.clear()
