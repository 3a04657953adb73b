"""Tables, transactions, migrations and backups, on SQLite or PostgreSQL."""

from app.db.database import STARTUP_TIMEOUT_SECONDS, Database
from app.db.errors import UnavailableError
from app.db.ids import among
from app.db.migrate import migrate

__all__ = ["STARTUP_TIMEOUT_SECONDS", "Database", "UnavailableError", "among", "migrate"]
