"""What reaches the inbox."""

from datetime import datetime

from sqlalchemy import UniqueConstraint
from sqlmodel import Field

from app.db.tables.base import NEVER_REUSE_IDS, Base, Numbered


class InboxEntry(Numbered):
    received_at: datetime
    done: bool = False


class Message(InboxEntry, table=True):
    __tablename__ = "support_message"
    __table_args__ = NEVER_REUSE_IDS

    name: str
    email: str
    text: str
    consented_to: str  # the sentence that the sender ticked


class Flag(InboxEntry, table=True):
    """Flags with the same revision and reason are one entry, which counts them."""

    __tablename__ = "support_flag"
    __table_args__ = (UniqueConstraint("revision_id", "reason"), NEVER_REUSE_IDS)

    scenario_id: int = Field(foreign_key="scenario.id", ondelete="CASCADE")
    revision_id: int = Field(foreign_key="revision.id", ondelete="CASCADE")
    reason: str
    times: int = 0


class FlagCount(Base, table=True):
    """Counts flags for the statistics, and is kept when the inbox is emptied."""

    __tablename__ = "flag_count"

    scenario_id: int = Field(foreign_key="scenario.id", ondelete="CASCADE", primary_key=True)
    reason: str = Field(primary_key=True)
    times: int = 0
