"""Counts of recent tries, shared by all workers."""

from datetime import datetime

from sqlmodel import Field

from app.db.tables.base import Table


class Tries(Table, table=True):
    __tablename__ = "throttle"

    key: str = Field(primary_key=True)  # a hash, so that no address is stored
    count: int = 0
    resets_at: datetime = Field(index=True)
