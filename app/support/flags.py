"""Flagging a scenario. The reasons are fixed, so a child at the tablet can write nothing."""

from datetime import timedelta

from sqlmodel import Session, select

from app.db.tables.support import Flag, FlagCount
from app.throttle import Throttle
from app.web.language import _

ONCE = Throttle("same flag", 1, timedelta(days=1))
PER_ADDRESS = Throttle("flags per address", 60, timedelta(minutes=10))


class TooManyFlagsError(Exception):
    """This address has flagged more than a school would."""


def reasons() -> dict[str, str]:
    return {
        "answer": _("Svaret verkar vara fel"),
        "unclear": _("Det är svårt att förstå"),
        "age": _("Det passar inte åldern"),
        "hurtful": _("Det är kränkande eller fördomsfullt"),
        "typo": _("Det har ett stavfel"),
    }


def add_flag(session: Session, flag: Flag, sender: str, address: str) -> None:
    """A sender's second flag of the same kind on the same day is not counted."""
    now = flag.received_at
    who = f"{sender} {flag.revision_id} {flag.reason}"
    if ONCE.wait(session, who, now):
        return
    if PER_ADDRESS.wait(session, address, now):
        raise TooManyFlagsError
    ONCE.count(session, who, now)
    PER_ADDRESS.count(session, address, now)

    same = select(Flag).filter_by(revision_id=flag.revision_id, reason=flag.reason)
    entry = session.exec(same).first() or flag
    entry.times += 1
    entry.received_at, entry.done = now, False
    count = session.get(FlagCount, (flag.scenario_id, flag.reason))
    count = count or FlagCount(scenario_id=flag.scenario_id, reason=flag.reason)
    count.times += 1
    session.add_all([entry, count])
