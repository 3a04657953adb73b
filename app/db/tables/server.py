"""The server's own bookkeeping: the write probe's row, recent tries and recent forms."""

from datetime import datetime

from sqlmodel import Field

from app.db.tables.base import NEVER_REUSE_IDS, Base, Numbered


class Heartbeat(Base, table=True):
    __tablename__ = "heartbeat"

    key: str = Field(primary_key=True)
    ballast: str


class Tries(Base, table=True):
    __tablename__ = "throttle"

    key: str = Field(primary_key=True)  # a hash, so that no address is stored
    count: int = 0
    resets_at: datetime = Field(index=True)


class Submission(Numbered, table=True):
    """A form that was sent lately, so that a copy of it gets the same reply."""

    __tablename__ = "submission"
    __table_args__ = NEVER_REUSE_IDS

    key: str = Field(unique=True)  # a hash of the form, with its random `once` field
    received_at: datetime = Field(index=True)
    saved: bool = False  # set in the transaction that stores what the form asked for
    reply: bytes | None = None  # encrypted; None until it is answered
