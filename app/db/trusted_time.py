"""The time that deleting goes by, so that one start with a wrong clock deletes nothing.

A server that has been off for long looks the same as a leap, and only deletes a week later.
"""

import logging
from datetime import datetime, timedelta

from sqlmodel import Session, func, select

from app.db.site_events import Event, record, time_of
from app.db.tables.classroom import SchoolClass
from app.db.tables.movelog import GameRow
from app.db.tables.plans import StoredPlan

log = logging.getLogger(__name__)

LONGEST_STEP = timedelta(days=8)  # so that a laptop that is used once a week makes no leap
LEAP_MUST_LAST = timedelta(days=7)


def trusted_time(session: Session, now: datetime) -> datetime:
    """Call it in a write, at each round of deleting."""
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
    """Never backwards, or a clock that is behind would make it look old enough to delete."""
    row.used_at = max(row.used_at or now, now)


def _latest_use(session: Session) -> datetime | None:
    """For the first round after an upgrade, when no earlier one is on record."""
    columns = (GameRow.started_at, SchoolClass.used_at)
    times = [session.exec(select(func.max(column))).one() for column in columns]
    return max(filter(None, times), default=None)
