"""Rate limits. Be generous with a limit per address, since a whole school shares one."""

import hashlib
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import bindparam, delete, select, text
from sqlmodel import Session

from app.db.tables.server import Tries

_tries = Tries.core()
_time = _tries.c.resets_at.type

_BLOCKED_UNTIL = select(_tries.c.resets_at).where(
    _tries.c.key == bindparam("key"),
    _tries.c.count >= bindparam("limit"),
    _tries.c.resets_at > bindparam("now"),
)
# One statement, the same on both databases, so that no count is lost between workers.
_UPSERT = """
    INSERT INTO throttle AS old (key, count, resets_at) VALUES (:key, :tries, :resets_at)
    ON CONFLICT (key) DO UPDATE SET
        count = excluded.count + CASE WHEN old.resets_at > :now THEN old.count ELSE 0 END,
        resets_at = CASE WHEN old.resets_at > :now THEN old.resets_at ELSE excluded.resets_at END
"""
_TIMES = (bindparam("now", type_=_time), bindparam("resets_at", type_=_time))
_COUNT = text(_UPSERT).bindparams(*_TIMES)
_TAKE = text(f"{_UPSERT} WHERE old.count < :limit OR old.resets_at <= :now").bindparams(*_TIMES)


@dataclass(frozen=True)
class Throttle:
    """At most `limit` tries by one `who` in a `window` that opens with the first.

    `take` and `count` lock that `who` until the commit. So call them late in a write, and
    several throttles always in the same order.
    """

    name: str
    limit: int
    window: timedelta

    def wait(self, session: Session, who: str, now: datetime) -> timedelta | None:
        """How long until the next try is allowed, or None if it is now. It only reads."""
        until = session.connection().scalar(_BLOCKED_UNTIL, self._values(who, now))
        return until - now if until else None

    def take(self, session: Session, who: str, now: datetime, tries: int = 1) -> timedelta | None:
        """Counts the try if it is allowed, or else says how long to wait. Exact under any race."""
        if session.connection().execute(_TAKE, self._values(who, now, tries)).rowcount:
            return None
        return self.wait(session, who, now)

    def count(self, session: Session, who: str, now: datetime, tries: int = 1) -> None:
        """Counts the try whatever the limit."""
        session.connection().execute(_COUNT, self._values(who, now, tries))

    def _values(self, who: str, now: datetime, tries: int = 0) -> dict[str, object]:
        return {
            "key": hashlib.sha256(f"{self.name} {who}".encode()).hexdigest(),
            "limit": self.limit,
            "now": now,
            "resets_at": now + self.window,
            "tries": tries,
        }


def forget_expired_tries(session: Session, now: datetime) -> None:
    """Deletes expired counts, skipping locked rows, since waiting for them could deadlock."""
    expired = select(_tries.c.key).where(_tries.c.resets_at <= now)
    unused = _tries.c.key.in_(expired.with_for_update(skip_locked=True))
    session.connection().execute(delete(_tries).where(unused))
