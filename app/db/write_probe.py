"""The health check's trial write, which shows whether a tap could be stored right now."""

import secrets
from datetime import datetime, timedelta

from sqlalchemy import delete, false, insert

from app.db.database import Database
from app.db.tables.movelog import MoveRow
from app.db.tables.server import Heartbeat

_BETWEEN_WRITES = timedelta(seconds=1)
_BALLAST_BYTES = 32 * 1024  # more than a tap needs, so that a nearly full disk fails too


class WriteProbe:
    """Takes a tap's locks every time. While all is well, it writes at most once a second."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._written_at: datetime | None = None

    def check(self, now: datetime) -> None:
        """Raises the error that storing a move would raise right now, if any."""
        last = self._written_at
        due = self._database.writers.failing or last is None or abs(now - last) >= _BETWEEN_WRITES
        heartbeat, key = Heartbeat.core(), secrets.token_hex(8)
        with self._database.write_concurrently() as connection:
            connection.execute(delete(MoveRow.core()).where(false()))
            if due:
                ballast = secrets.token_hex(_BALLAST_BYTES // 2)
                connection.execute(insert(heartbeat), {"key": key, "ballast": ballast})
                connection.execute(delete(heartbeat).where(heartbeat.c.key == key))
        if due:
            self._written_at = now
