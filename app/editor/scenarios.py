"""Looking up and listing scenarios."""

import json
from functools import cache
from typing import NamedTuple, TypeVar

from sqlalchemy import Text, bindparam, cast, update
from sqlalchemy import select as select_columns
from sqlmodel import Session

from app.db.tables.base import Base
from app.db.tables.library import Revision, Scenario
from app.library.scenario import FIELDS, ScenarioText
from app.web.problems import problem_for

Row = TypeVar("Row", bound=Base)


def get_or_404(session: Session, table: type[Row], key: int | str) -> Row:
    if (row := session.get(table, key)) is None:
        raise problem_for(404)
    return row


def scenario_or_404(session: Session, scenario_id: int) -> tuple[Scenario, Revision]:
    scenario = get_or_404(session, Scenario, scenario_id)
    revision = session.get_one(Revision, scenario.revision_id)
    if revision.scenario_id != scenario.id:
        raise problem_for(404)  # only the tombstone of a moved scenario
    return scenario, revision


_LISTS = ("required", "accepted", "topics")

UPDATE_SCENARIO = update(Scenario.core()).where(Scenario.core().c.id == bindparam("scenario"))


class ScenarioRow(NamedTuple):
    id: int
    removed: bool
    revision_id: int
    reviewed_revision_id: int
    content: ScenarioText

    @property
    def reviewed(self) -> bool:
        return self.revision_id == self.reviewed_revision_id


def scenario_rows(session: Session, set_id: int) -> list[ScenarioRow]:
    """In order, removed ones too. In Core, since the ORM is too slow for thousands of rows."""
    scenario, revision = Scenario.core().c, Revision.core().c
    columns = (cast(revision[name], Text) if name in _LISTS else revision[name] for name in FIELDS)
    parse = cache(lambda stored: tuple(json.loads(stored)))  # the same few lists come again
    query = (
        select_columns(*scenario["id", "removed", "revision_id", "reviewed_revision_id"], *columns)
        .where(scenario.set_id == set_id, revision.id == scenario.revision_id)
        .where(revision.scenario_id == scenario.id)  # not the tombstone of a moved scenario
        .order_by(scenario.position, scenario.id)
    )
    items = []
    for scenario_id, removed, current, reviewed, *values in (
        session.connection().execute(query).all()
    ):
        content = dict(zip(FIELDS, values, strict=True))
        for name in _LISTS:
            content[name] = parse(content[name])
        items.append(ScenarioRow(scenario_id, removed, current, reviewed, ScenarioText(**content)))
    return items
