"""Games and their moves."""

from datetime import datetime

from sqlmodel import Field

from app.db.tables.base import NEVER_REUSE_IDS, Base, Numbered


class GameRow(Numbered, table=True):
    __tablename__ = "game"
    __table_args__ = NEVER_REUSE_IDS

    kind: str
    token: str = Field(unique=True)
    setup: str  # JSON
    started_at: datetime = Field(index=True)


class MoveRow(Base, table=True):
    __tablename__ = "move"

    game_id: int = Field(foreign_key="game.id", ondelete="CASCADE", primary_key=True)
    number: int = Field(primary_key=True)  # from 1
    data: str  # JSON
    made_at: datetime
