"""Files on their way into the library."""

from datetime import datetime

from sqlalchemy import JSON
from sqlmodel import Field

from app.db.tables.base import NEVER_REUSE_IDS, Numbered


class Upload(Numbered, table=True):
    """A file in preview, kept here so that it outlives a login and any worker can show it."""

    __tablename__ = "upload"
    __table_args__ = NEVER_REUSE_IDS

    file_name: str
    content: bytes  # emptied once it is imported
    options: str = Field(sa_column_kwargs={"name": "wishes"})  # ImportOptions, as JSON
    # Earlier values of `options`, oldest first. A form says which of them its page showed.
    earlier_options: list[str] = Field(default_factory=list, sa_type=JSON)
    touched_at: datetime
    set_ids: list[int] = Field(default_factory=list, sa_type=JSON)  # where it went
