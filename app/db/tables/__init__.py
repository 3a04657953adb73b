"""The tables, a file per feature."""

from importlib import import_module
from pkgutil import iter_modules

from app.db.tables.base import Base

# Migrations and backups need Base.metadata whole, whichever feature was imported first.
for _module in iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")

__all__ = ["Base"]
