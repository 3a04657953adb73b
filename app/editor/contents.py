"""A set's scenarios as the editor lists them."""

import json
from functools import cache
from typing import NamedTuple, Self

from sqlalchemy import Text, cast, select
from sqlmodel import Session

from app.db.tables.library import Revision, Scenario, ViolenceType
from app.i18n import localized
from app.library.lists import all_entries
from app.library.scenario import FIELDS, ScenarioText

_LISTS = ("required", "accepted", "topics")


class Item(NamedTuple):
    id: int
    removed: bool
    content: ScenarioText


def contents(session: Session, set_id: int) -> list[Item]:
    """In order, removed ones too. In Core, since the ORM is too slow for thousands of rows."""
    scenario, revision = Scenario.core().c, Revision.core().c
    columns = (cast(revision[name], Text) if name in _LISTS else revision[name] for name in FIELDS)
    parse = cache(lambda stored: tuple(json.loads(stored)))  # the same few lists come again
    query = (
        select(scenario.id, scenario.removed, *columns)
        .where(scenario.set_id == set_id, revision.id == scenario.revision_id)
        .where(revision.scenario_id == scenario.id)  # not the trace of a move
        .order_by(scenario.position, scenario.id)
    )
    items = []
    for scenario_id, removed, *values in session.connection().execute(query).all():
        content = dict(zip(FIELDS, values, strict=True))
        for name in _LISTS:
            content[name] = parse(content[name])
        items.append(Item(scenario_id, removed, ScenarioText(**content)))
    return items


class Marks:
    """What today's types of violence make of a scenario."""

    def __init__(self, types: list[ViolenceType]) -> None:
        self.types = types
        self.tickable = {kind.key for kind in types if not kind.retired}
        self._sensitive = {kind.key for kind in types if kind.sensitive}

    @classmethod
    def read(cls, session: Session) -> Self:
        return cls(all_entries(session, ViolenceType))

    @property
    def names(self) -> dict[str, str]:
        return {kind.key: localized(kind.name) for kind in self.types}

    def is_sensitive(self, scenario: ScenarioText) -> bool:
        return scenario.is_sensitive(self._sensitive)

    def is_out_of_play(self, scenario: ScenarioText) -> bool:
        """All the types that it asks for are retired."""
        return bool(scenario.required) and self.tickable.isdisjoint(scenario.required)
