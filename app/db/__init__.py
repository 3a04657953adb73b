"""Tables, transactions and migrations, on SQLite or PostgreSQL."""

from app.db.database import Database
from app.db.migrate import migrate

__all__ = ["Database", "migrate"]
