"""The sets that can be played, and the deck that a choice of set and topics gives."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import bindparam, select
from sqlmodel import Session, col

from app.db.tables.library import Revision, Scenario, ScenarioSet, ViolenceType
from app.library.lists import all_entries
from app.library.scenario import ScenarioText

_scenario, _revision = Scenario.core().c, Revision.core().c
_CARDS = (
    select(_scenario.set_id, _scenario.id, _scenario.revision_id)
    .add_columns(_revision.required, _revision.topics)
    .where(_revision.id == _scenario.revision_id, ~_scenario.removed)
    .where(_scenario.set_id.in_(bindparam("set_ids", expanding=True)))
    .order_by(_scenario.position, _scenario.id)
)


class Card(NamedTuple):
    """As much of a scenario as it takes to choose it."""

    scenario_id: int
    revision_id: int
    topics: frozenset[str]
    sensitive: bool


@dataclass(frozen=True)
class PlayableSet:
    details: ScenarioSet
    cards: list[Card]

    @property
    def sensitive_count(self) -> int:
        return sum(card.sensitive for card in self.cards)

    @property
    def topics(self) -> Counter[str]:
        return Counter(topic for card in self.cards for topic in card.topics)

    def in_play(self, *, sensitive: bool, left_out: Collection[str] = ()) -> list[Card]:
        return [
            card
            for card in self.cards
            if (sensitive or not card.sensitive) and card.topics.isdisjoint(left_out)
        ]


def playable_sets(session: Session, only: int | None = None) -> list[PlayableSet]:
    """Published sets with a scenario in them."""
    offered = select(ScenarioSet).where(col(ScenarioSet.published), ~col(ScenarioSet.archived))
    if only is not None:
        offered = offered.where(col(ScenarioSet.id) == only)
    sets = session.scalars(offered.order_by(col(ScenarioSet.position), col(ScenarioSet.id))).all()
    cards = _cards(session, [scenario_set.id for scenario_set in sets])
    return [PlayableSet(details, cards[details.id]) for details in sets if cards[details.id]]


def scenario_ids(session: Session, revision_ids: Collection[int]) -> set[int]:
    if not revision_ids:
        return set()
    query = select(col(Revision.scenario_id)).where(col(Revision.id).in_(revision_ids))
    return {scenario_id for scenario_id in session.scalars(query) if scenario_id is not None}


def _cards(session: Session, set_ids: list[int]) -> defaultdict[int, list[Card]]:
    types = all_entries(session, ViolenceType)
    sensitive_types = {kind.key for kind in types if kind.sensitive}
    tickable = {kind.key for kind in types if not kind.retired}
    rows = session.connection().execute(_CARDS, {"set_ids": set_ids})
    cards: defaultdict[int, list[Card]] = defaultdict(list)
    for set_id, scenario_id, revision_id, required, topics in rows:
        if tickable.isdisjoint(required):
            continue  # all its types are retired, so no answer could be right
        labels = ScenarioText(text="", required=required, topics=topics)
        folded = frozenset(topic.casefold() for topic in topics)
        cards[set_id].append(
            Card(scenario_id, revision_id, folded, labels.is_sensitive(sensitive_types))
        )
    return cards
