"""The time used for deleting old data, so that one start with a wrong clock deletes nothing.

A leap, which is a long jump forward, is trusted only once it has lasted a week. A server that has
been off for long looks the same, and so deletes a week late.
"""

import logging
from datetime import datetime, timedelta

from sqlmodel import Session, func, select

from app.db.site_events import Event, record, time_of
from app.db.tables.classroom import SchoolClass
from app.db.tables.movelog import GameRow
from app.db.tables.plans import StoredPlan

log = logging.getLogger(__name__)

LONGEST_STEP = timedelta(days=8)  # longer is a leap; allows for a laptop that is used weekly
LEAP_MUST_LAST = timedelta(days=7)


def trusted_time(session: Session, now: datetime) -> datetime:
    """The time to count ages from. Call it in a write, before each sweep of old data."""
    last_read = time_of(session, Event.CLOCK_READ) or _latest_use(session) or now
    trusted = time_of(session, Event.CLOCK_TRUSTED) or last_read
    leapt = time_of(session, Event.CLOCK_LEAPT)
    if leapt and now - leapt >= LEAP_MUST_LAST:
        trusted, leapt = last_read, None
    if now - trusted <= LONGEST_STEP:
        trusted, leapt = now, None
    elif leapt is None or now < leapt - LONGEST_STEP:
        leapt = now
        log.warning("the clock has leapt days=%s, so deleting waits a week", (now - trusted).days)
    record(session, Event.CLOCK_READ, now)
    record(session, Event.CLOCK_TRUSTED, trusted)
    record(session, Event.CLOCK_LEAPT, leapt)
    return trusted


def mark_used(row: SchoolClass | StoredPlan, now: datetime) -> None:
    """Moves `used_at` forward only, or a clock that is behind could get the row deleted."""
    row.used_at = max(row.used_at or now, now)


def _latest_use(session: Session) -> datetime | None:
    """For the first round after an upgrade, when no earlier one is on record."""
    columns = (GameRow.started_at, SchoolClass.used_at)
    times = [session.exec(select(func.max(column))).one() for column in columns]
    return max(filter(None, times), default=None)
