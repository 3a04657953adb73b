"""Tables, transactions, migrations and backups, on SQLite or PostgreSQL."""

from app.db.database import PATIENCE_AT_START, Database
from app.db.errors import UnavailableError
from app.db.ids import among
from app.db.migrate import migrate

__all__ = ["PATIENCE_AT_START", "Database", "UnavailableError", "among", "migrate"]
