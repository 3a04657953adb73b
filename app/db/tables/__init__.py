"""The tables, a file per feature. Any feature may read a table; only its owner writes it."""

from app.db.tables import library, movelog
from app.db.tables.base import Table

__all__ = ["Table", "library", "movelog"]
