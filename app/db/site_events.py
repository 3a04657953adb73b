"""When the site was last backed up, and other times that its upkeep goes by."""

from datetime import datetime
from enum import StrEnum

from sqlmodel import Session, delete

from app.db.tables.site import SiteEvent


class Event(StrEnum):
    BACKUP = "backup"
    CLOCK_READ = "clock_read"  # at the latest round of deleting
    CLOCK_TRUSTED = "clock_trusted"  # the time that deleting goes by
    CLOCK_LEAPT = "clock_leapt"  # only while the leap is too recent to trust


def time_of(session: Session, event: Event) -> datetime | None:
    row = session.get(SiteEvent, event)
    return row.happened_at if row else None


def record(session: Session, event: Event, time: datetime | None) -> None:
    """None forgets it."""
    if time is None:
        session.exec(delete(SiteEvent).filter_by(key=event))
    else:
        session.merge(SiteEvent(key=event, happened_at=time))
