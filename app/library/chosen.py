"""Scenarios that are picked one by one, from any sets, and played in the order picked."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Self

from pydantic import Field
from sqlalchemy import bindparam
from sqlmodel import col, select

from app.db import Database, among
from app.db.tables.library import Scenario, ScenarioSet
from app.i18n import _
from app.library.deck_choice import DeckChoice, NothingToDealError
from app.library.playable_sets import Candidate, playable_sets
from app.web.forms import Number

MAX_CHOSEN = 60

ScenarioIds = Annotated[list[Number], Field(max_length=MAX_CHOSEN)]

_SETS_OF = select(Scenario.set_id).where(among(col(Scenario.id), "ids")).distinct()
_NAMED = select(ScenarioSet.slug, Scenario.key, Scenario.id).where(
    Scenario.set_id == ScenarioSet.id,
    col(ScenarioSet.slug).in_(bindparam("slugs")),
    col(Scenario.key).in_(bindparam("keys")),
)


@dataclass(frozen=True)
class ChosenScenarios:
    sets: dict[Candidate, ScenarioSet]  # each candidate, in order, with its set

    @property
    def candidates(self) -> list[Candidate]:
        return list(self.sets)

    @property
    def ids(self) -> list[int]:
        return [candidate.scenario_id for candidate in self.sets]

    @property
    def language(self) -> str:
        """The language of most of the scenarios, since a match has only one."""
        return Counter(details.language for details in self.sets.values()).most_common(1)[0][0]

    def unless_empty(self) -> Self:
        if not self.sets:
            raise NothingToDealError(
                _("Inget av scenarierna går att spela. De är borttagna eller har bortvalda ämnen.")
            )
        return self

    def choice(self) -> DeckChoice:
        """The first scenario's set, without its sensitive ones: those are chosen one by one."""
        return DeckChoice(next(iter(self.unless_empty().sets.values())).id)


def chosen_by_id(database: Database, ids: Sequence[int]) -> ChosenScenarios:
    """The scenarios with these ids, except those that are removed or unpublished."""
    with database.read() as session:
        set_ids = session.connection().scalars(_SETS_OF, {"ids": list(ids)}).all() if ids else ()
    found = {
        candidate.scenario_id: (candidate, each.details)
        for each in playable_sets(database, set_ids)
        for candidate in each.candidates
    }
    return ChosenScenarios(dict(found[number] for number in ids if number in found))


def chosen_by_name(database: Database, names: Sequence[str]) -> ChosenScenarios:
    """A name is a set's slug and a scenario's id in its file, such as "skolan/kojan"."""
    pairs = [name.partition("/")[::2] for name in names]
    slugs, keys = {slug for slug, _key in pairs}, {key for _slug, key in pairs}
    with database.read() as session:
        rows = session.connection().execute(_NAMED, {"slugs": [*slugs], "keys": [*keys]})
        ids = {(slug, key): number for slug, key, number in rows}
    return chosen_by_id(database, [ids[pair] for pair in pairs if pair in ids])
