"""One round of deleting, and the thread that makes it at start and every hour."""

import logging
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from threading import Event, Thread

from app.accounts.tokens import forget_expired_tokens
from app.db.space import empty_the_journal
from app.library.transfer.uploads import forget_old_uploads
from app.retention import idle
from app.site import Site
from app.throttle import forget_expired_tries

log = logging.getLogger(__name__)

SECONDS_BETWEEN_ROUNDS = 3600.0
SECONDS_BETWEEN_BATCHES = 0.1  # as long as SQLite sleeps, so other workers' taps get in too

_KINDS = {
    "games": (idle.idle_games, idle.delete_idle_games),
    "lessons": (idle.idle_lessons, idle.delete_idle_lessons),
}


def sweep(site: Site, stop: Event) -> None:
    """Any number of workers may run it at once."""
    database, now = site.database, site.clock()
    cutoff = now - timedelta(days=site.settings.retention_days)
    with database.write() as session:
        forget_old_uploads(session, now)
        forget_expired_tries(session, now)
        forget_expired_tokens(session, now)
    deleted = Counter[str]()
    for kind, (find, delete) in _KINDS.items():
        while not stop.is_set():
            with database.read() as session:
                batch = find(session, cutoff)
            if not batch:
                break
            with database.write() as session:
                deleted[kind] += delete(session, batch, cutoff)
            stop.wait(SECONDS_BETWEEN_BATCHES)
    empty_the_journal(database)
    if deleted.total():
        log.info("deleted games=%s lessons=%s", deleted["games"], deleted["lessons"])


@contextmanager
def sweeping(site: Site) -> Iterator[None]:
    stop = Event()
    thread = Thread(target=_keep_sweeping, args=(site, stop), name="retention", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


def _keep_sweeping(site: Site, stop: Event) -> None:
    while not stop.is_set():
        try:
            sweep(site, stop)
        except Exception:
            log.exception("deleting what is old failed, and is tried again in the next round")
        stop.wait(SECONDS_BETWEEN_ROUNDS)
