"""Where the health check tries a write. No row outlives its transaction."""

from sqlmodel import Field

from app.db.tables.base import Table


class Heartbeat(Table, table=True):
    __tablename__ = "heartbeat"

    key: str = Field(primary_key=True)
    ballast: str
