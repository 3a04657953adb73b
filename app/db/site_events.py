"""When the site was last backed up, and the clock readings that `trusted_time` keeps."""

from datetime import datetime
from enum import StrEnum

from sqlmodel import Session, delete

from app.db.tables.site import SiteEvent


class Event(StrEnum):
    BACKUP = "backup"
    CLOCK_READ = "clock_read"  # when old data was last swept
    CLOCK_TRUSTED = "clock_trusted"  # the time that ages are counted from
    CLOCK_LEAPT = "clock_leapt"  # when the clock jumped, until the jump is trusted


def time_of(session: Session, event: Event) -> datetime | None:
    row = session.get(SiteEvent, event)
    return row.happened_at if row else None


def record(session: Session, event: Event, time: datetime | None) -> None:
    """Stores when an event happened. None deletes the record."""
    if time is None:
        session.exec(delete(SiteEvent).filter_by(key=event))
    else:
        session.merge(SiteEvent(key=event, happened_at=time))
