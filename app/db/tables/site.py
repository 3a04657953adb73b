"""The site's own records: counts of use, who is responsible for it, and its upkeep."""

from datetime import datetime

from sqlmodel import Field

from app.db.tables.base import Base


class UseCount(Base, table=True):
    """Counts alone, so that they say nothing of any class and can outlive what was counted."""

    __tablename__ = "use_count"

    month: str = Field(primary_key=True)  # such as "2026-09", in the site's time zone
    set_id: int = Field(primary_key=True)  # 0 for what belongs to no one set
    kind: str = Field(primary_key=True)  # a `Use` or a `Strategy`
    count: int


class Operator(Base, table=True):
    """Who is responsible for the site. One row at most."""

    __tablename__ = "site_operator"

    key: str = Field(default="site", primary_key=True)
    name: str = ""
    contact: str = ""


class SiteEvent(Base, table=True):
    """When something last happened, such as a backup."""

    __tablename__ = "site_event"

    key: str = Field(primary_key=True)
    happened_at: datetime


class PendingPicture(Base, table=True):
    """An uploaded picture whose form has not been saved yet."""

    __tablename__ = "pending_picture"

    key: str = Field(primary_key=True)  # the picture's
    uploaded_at: datetime


class TrialLink(Base, table=True):
    """Lets its holder play a set that is not published."""

    __tablename__ = "trial_link"

    set_id: int = Field(foreign_key="scenario_set.id", ondelete="CASCADE", primary_key=True)
    token: str = Field(unique=True)
