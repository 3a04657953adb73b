"""Limiting how often something may be tried. A school shares one address, so be generous by it."""

import hashlib
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlmodel import Session, col, delete

from app.db.tables.server import Tries


@dataclass(frozen=True)
class Throttle:
    """At most `limit` tries by one `who` in a `window` that opens with the first."""

    name: str
    limit: int
    window: timedelta

    def wait(self, session: Session, who: str, now: datetime) -> timedelta | None:
        """How long until the next try is allowed, or None if it is now."""
        tries = session.get(Tries, self._key(who))
        if tries and tries.count >= self.limit and tries.resets_at > now:
            return tries.resets_at - now
        return None

    def count(self, session: Session, who: str, now: datetime, tries: int = 1) -> None:
        key = self._key(who)
        counted = session.get(Tries, key)
        if counted is None or counted.resets_at <= now:
            forget_expired_tries(session, now)  # as the table grows, so that it stays small
            counted = Tries(key=key, resets_at=now + self.window)
        counted.count += tries
        session.add(counted)

    def _key(self, who: str) -> str:
        return hashlib.sha256(f"{self.name} {who}".encode()).hexdigest()


def forget_expired_tries(session: Session, now: datetime) -> None:
    session.exec(delete(Tries).where(col(Tries.resets_at) <= now))
