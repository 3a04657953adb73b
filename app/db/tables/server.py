"""The server's own bookkeeping: the write probe's row, and counts of recent tries."""

from datetime import datetime

from sqlmodel import Field

from app.db.tables.base import Table


class Heartbeat(Table, table=True):
    __tablename__ = "heartbeat"

    key: str = Field(primary_key=True)
    ballast: str


class Tries(Table, table=True):
    __tablename__ = "throttle"

    key: str = Field(primary_key=True)  # a hash, so that no address is stored
    count: int = 0
    resets_at: datetime = Field(index=True)
