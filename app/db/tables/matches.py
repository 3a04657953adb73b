"""How each scenario has fared. Counters, so that they outlive deleted matches."""

from sqlmodel import Field

from app.db.tables.base import Base


class RevisionTally(Base, table=True):
    __tablename__ = "revision_tally"

    revision_id: int = Field(foreign_key="revision.id", ondelete="CASCADE", primary_key=True)
    # Answers have a row for each combination of types, comma-separated. Draws have "".
    ticked: str = Field(default="", primary_key=True)
    drawn: int
    skipped: int
    answered: int
    solved: int  # of those answered
    answered_right: int


COUNTERS = ("drawn", "skipped", "answered", "solved", "answered_right")
