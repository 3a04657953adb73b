"""Letting time pass on a running site."""

from datetime import timedelta
from threading import Event

from app.db.trusted_time import LONGEST_STEP
from app.server.retention import sweep


def let_days_pass(app, clock, days):
    """With a round of deleting now and then, as a server has. One leap would delete nothing."""
    end = clock.now + timedelta(days=days)
    sweep(app.state.site, Event())
    while clock.now < end:
        clock.now = min(end, clock.now + LONGEST_STEP)
        sweep(app.state.site, Event())
