"""The row that an address names, or the page that says there is none."""

from typing import TypeVar

from sqlmodel import Session

from app.db.tables.base import Table
from app.db.tables.library import Revision, Scenario
from app.web.problems import problem_for

Row = TypeVar("Row", bound=Table)


def find(session: Session, table: type[Row], key: int | str) -> Row:
    if (row := session.get(table, key)) is None:
        raise problem_for(404)
    return row


def find_scenario(session: Session, scenario_id: int) -> tuple[Scenario, Revision]:
    scenario = find(session, Scenario, scenario_id)
    revision = session.get_one(Revision, scenario.revision_id)
    if revision.scenario_id != scenario.id:
        raise problem_for(404)  # only the trace of a move
    return scenario, revision
