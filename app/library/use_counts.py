"""How much the site is used, by month and set."""

from collections import Counter, defaultdict
from datetime import datetime
from enum import StrEnum
from zoneinfo import ZoneInfo

from sqlalchemy import Connection, text
from sqlmodel import Session, select

from app.db.tables.site import UseCount
from app.rules import Strategy

NO_SET = 0


class Use(StrEnum):
    MATCH = "match"
    LESSON = "lesson"
    CLASS = "class"
    SCENARIO = "scenario"


# Raw SQL: the upsert is the same on both databases, but SQLAlchemy has an API for each.
_ADD_ONE = """
    INSERT INTO use_count (month, set_id, kind, count) {rows}
    ON CONFLICT (month, set_id, kind) DO UPDATE SET count = use_count.count + 1
"""
_IN_SET = text(_ADD_ONE.format(rows="VALUES (:month, :set_id, :kind, 1)"))
_IN_SET_OF_REVISION = text(
    _ADD_ONE.format(
        rows="SELECT :month, set_id, :kind, 1 FROM scenario"
        " WHERE id = (SELECT scenario_id FROM revision WHERE id = :revision)"
    )
)


def month_of(time: datetime, time_zone: ZoneInfo) -> str:
    return f"{time.astimezone(time_zone):%Y-%m}"


def count_use(connection: Connection, kind: Use, month: str, set_id: int = NO_SET) -> None:
    connection.execute(_IN_SET, {"month": month, "set_id": set_id, "kind": kind.value})


def count_scenario(
    connection: Connection, revision: int, tried: Strategy | None, month: str
) -> None:
    """A teacher's own scenario is in no set, and so is not counted."""
    for kind in (Use.SCENARIO, tried) if tried else (Use.SCENARIO,):
        values = {"month": month, "revision": revision, "kind": kind.value}
        connection.execute(_IN_SET_OF_REVISION, values)


def read_use(session: Session) -> dict[tuple[str, int], Counter[str]]:
    """By month and set, oldest first, and then by kind."""
    use = defaultdict[tuple[str, int], Counter[str]](Counter)
    for row in session.exec(select(UseCount)):
        use[row.month, row.set_id][row.kind] = row.count
    return dict(sorted(use.items()))
