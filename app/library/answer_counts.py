"""How teams have answered each scenario, summed over its revisions."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from sqlalchemy import ColumnElement, Subquery, func, select
from sqlmodel import Session

from app.db import among
from app.db.tables.inbox import FlagCount
from app.db.tables.library import Revision, Scenario
from app.db.tables.matches import COUNTERS, RevisionTally
from app.rules import AnswerKey

PAGE_SIZE = 50
MIN_SAMPLE = 10  # the fewest answers or draws for which a percentage is meaningful


class Order(StrEnum):
    FLAGGED = "flagged"
    DRAWN = "drawn"
    SOLVED = "solved"
    RIGHT = "right"
    SKIPPED = "skipped"


@dataclass(frozen=True)
class Figures:
    scenario_id: int
    title: str
    text: str
    drawn: int
    skipped: int
    answered: int
    solved: int
    answered_right: int
    flagged: int

    @property
    def disputed(self) -> bool:
        return self.answered >= MIN_SAMPLE and self.answered_right < self.answered / 3

    @property
    def hard(self) -> bool:
        return self.answered >= MIN_SAMPLE and self.solved < self.answered / 2

    @property
    def avoided(self) -> bool:
        return self.drawn >= MIN_SAMPLE and self.skipped > self.drawn / 4


@dataclass
class Answers:
    """Each answer is judged by the key that the scenario had at the time."""

    answered: int = 0
    right: int = 0
    missed: Counter[str] = field(default_factory=Counter)  # by type
    mistaken: Counter[str] = field(default_factory=Counter)


def answers_to(session: Session, scenario_ids: Collection[int]) -> dict[int, Answers]:
    """The answers to each scenario that has any. Release 1.0.0 did not count what was ticked."""
    tally, revision = RevisionTally.core().c, Revision.core().c
    query = select(
        *revision["scenario_id", "required", "accepted"],
        *tally["ticked", "answered", "answered_right"],
    ).where(among(revision.scenario_id, scenario_ids), tally.revision_id == revision.id)
    found = defaultdict[int, Answers](Answers)
    for row in session.connection().execute(query.where(tally.answered > 0)):
        answers, wrong = found[row.scenario_id], row.answered - row.answered_right
        answers.answered += row.answered
        answers.right += row.answered_right
        if row.ticked and wrong:
            key, ticked = AnswerKey(row.required, row.accepted), row.ticked.split(",")
            answers.missed.update(dict.fromkeys(key.missed(ticked), wrong))
            answers.mistaken.update(dict.fromkeys(key.mistaken(ticked), wrong))
    return dict(found)


def page_of_figures(session: Session, set_id: int, order: Order, page: int) -> list[Figures]:
    """The worst first, and one more than a page, to tell whether another follows."""
    rows = _figures(set_id)
    query = select(rows).order_by(*_worst_first(rows, order), rows.c.id)
    found = session.connection().execute(query.offset((page - 1) * PAGE_SIZE).limit(PAGE_SIZE + 1))
    return [Figures(*row) for row in found]


def _figures(set_id: int) -> Subquery:
    scenario, tally, flags = Scenario.core(), RevisionTally.core(), FlagCount.core()
    current, any_revision = Revision.core().alias(), Revision.core().alias()
    flagged = select(func.coalesce(func.sum(flags.c.times), 0))
    return (
        select(scenario.c.id, current.c.title, current.c.text)
        .add_columns(*(func.coalesce(func.sum(tally.c[name]), 0).label(name) for name in COUNTERS))
        .add_columns(flagged.where(flags.c.scenario_id == scenario.c.id).label("flagged"))
        .join_from(scenario, current, current.c.id == scenario.c.revision_id)
        .join(any_revision, any_revision.c.scenario_id == scenario.c.id)
        .outerjoin(tally, tally.c.revision_id == any_revision.c.id)
        .where(scenario.c.set_id == set_id, ~scenario.c.removed)
        .group_by(scenario.c.id, current.c.id)
        .subquery()
    )


def _worst_first(rows: Subquery, order: Order) -> list[ColumnElement[Any]]:
    def share(part: str, whole: str) -> ColumnElement[Any]:
        return rows.c[part] * 1.0 / func.nullif(rows.c[whole], 0)

    seldom_right = share("answered_right", "answered").asc().nulls_last()
    orders: dict[Order, list[ColumnElement[Any]]] = {
        Order.FLAGGED: [rows.c.flagged.desc(), seldom_right],
        Order.DRAWN: [rows.c.drawn.desc()],
        Order.SOLVED: [share("solved", "answered").asc().nulls_last()],
        Order.RIGHT: [seldom_right],
        Order.SKIPPED: [share("skipped", "drawn").desc().nulls_last()],
    }
    return orders[order]
