"""Looking up, listing, adding and moving scenarios."""

import json
from collections.abc import Sequence
from datetime import datetime
from functools import cache
from itertools import count, islice
from typing import NamedTuple, Self, TypeVar

from sqlalchemy import Text, cast, func
from sqlalchemy import select as select_columns
from sqlmodel import Session, col, select

from app.db.tables.base import Table
from app.db.tables.library import Revision, Scenario, ViolenceType
from app.i18n import localized
from app.library.in_bulk import OUR_KEY, reserve_places, save_revisions
from app.library.lists import all_entries
from app.library.scenario import FIELDS, ScenarioText
from app.web.problems import problem_for

Row = TypeVar("Row", bound=Table)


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


class ScenarioRow(NamedTuple):
    id: int
    removed: bool
    content: ScenarioText


def scenario_rows(session: Session, set_id: int) -> list[ScenarioRow]:
    """In order, removed ones too. In Core, since the ORM is too slow for thousands of rows."""
    scenario, revision = Scenario.core().c, Revision.core().c
    columns = (cast(revision[name], Text) if name in _LISTS else revision[name] for name in FIELDS)
    parse = cache(lambda stored: tuple(json.loads(stored)))  # the same few lists come again
    query = (
        select_columns(scenario.id, scenario.removed, *columns)
        .where(scenario.set_id == set_id, revision.id == scenario.revision_id)
        .where(revision.scenario_id == scenario.id)  # not the tombstone of a moved scenario
        .order_by(scenario.position, scenario.id)
    )
    items = []
    for scenario_id, removed, *values in session.connection().execute(query).all():
        content = dict(zip(FIELDS, values, strict=True))
        for name in _LISTS:
            content[name] = parse(content[name])
        items.append(ScenarioRow(scenario_id, removed, ScenarioText(**content)))
    return items


class ViolenceTypes:
    """The site's types of violence, which decide if a scenario is sensitive or out of play."""

    def __init__(self, types: list[ViolenceType]) -> None:
        self.all = types
        self.tickable = {kind.key for kind in types if not kind.retired}
        self._sensitive = {kind.key for kind in types if kind.sensitive}

    @classmethod
    def read(cls, session: Session) -> Self:
        return cls(all_entries(session, ViolenceType))

    @property
    def names(self) -> dict[str, str]:
        return {kind.key: localized(kind.name) for kind in self.all}

    def is_sensitive(self, scenario: ScenarioText) -> bool:
        return scenario.is_sensitive(self._sensitive)

    def is_out_of_play(self, scenario: ScenarioText) -> bool:
        """All the types that it asks for are retired."""
        return bool(scenario.required) and self.tickable.isdisjoint(scenario.required)


def add_scenarios(
    session: Session, set_id: int, texts: Sequence[ScenarioText], author: str, now: datetime
) -> list[int]:
    """Last in the set."""
    ids = reserve_places(session, set_id, _free_places(session, set_id, len(texts)))
    save_revisions(session, dict(zip(ids, texts, strict=True)), author, now)
    return ids


def move_scenario(session: Session, scenario: Scenario, set_id: int) -> None:
    """It takes its history along, and leaves a tombstone: a removed row under its old key.

    The tombstone stops an upgrade, or an old file, from adding the scenario again. Unlike a
    removed scenario, it points at a revision that belongs to another row.
    """
    tombstone = Scenario(removed=True, **scenario.model_dump(exclude={"id", "removed"}))
    if earlier := _tombstone_of(session, scenario, set_id):
        place = earlier.model_dump(include={"key", "position", "shipped_hash"})
        session.delete(earlier)
        session.flush()
    else:
        ((key, position),) = _free_places(session, set_id, 1)
        place = {"key": key, "position": position, "shipped_hash": None}
    scenario.sqlmodel_update(place | {"set_id": set_id})
    session.flush()
    session.add(tombstone)


def _tombstone_of(session: Session, scenario: Scenario, set_id: int) -> Scenario | None:
    its_revisions = select(Revision.id).where(Revision.scenario_id == scenario.id)
    pointing = select(Scenario).where(col(Scenario.revision_id).in_(its_revisions))
    return session.exec(pointing.where(Scenario.set_id == set_id)).first()


def _free_places(session: Session, set_id: int, wanted: int) -> list[tuple[str, int]]:
    """Keys and positions after the set's last."""
    in_set = col(Scenario.set_id) == set_id
    taken = set(session.exec(select(Scenario.key).where(in_set)))
    last = session.exec(select(func.max(Scenario.position)).where(in_set)).one() or 0
    # The set's number is in the key, so that no row of another set's export is taken for this one.
    places = ((f"{OUR_KEY}{set_id}-{position}", position) for position in count(last + 1))
    return list(islice((place for place in places if place[0] not in taken), wanted))
