"""A worker's cache of stored values that never change, such as a revision's text."""

from collections.abc import Callable, Hashable
from threading import Lock
from typing import Generic, TypeVar

from cachetools import LRUCache

from app.db.database import Database

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")


class Cache(Generic[Key, Value]):
    """Least recently used, and safe for threads. Each database has entries of its own."""

    def __init__(self, capacity: int, size_of: Callable[[Value], int] | None = None) -> None:
        self._lock = Lock()
        self._entries = LRUCache[tuple[object, Key], Value](capacity, size_of)

    def get(self, database: Database, key: Key) -> Value | None:
        with self._lock:
            return self._entries.get((database.cache_scope, key))

    def put(self, database: Database, key: Key, value: Value) -> None:
        with self._lock:
            self._entries[database.cache_scope, key] = value
