"""The tables, a file per feature. Any feature may read a table; only its owner writes it."""

from importlib import import_module
from pkgutil import iter_modules

from app.db.tables.base import Table

# Migrations and backups need Table.metadata whole, whichever feature was imported first.
for _module in iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")

__all__ = ["Table"]
