"""The sets that can be played, and the deck that a choice of set and topics gives.

A site may hold tens of thousands of scenarios, so each worker caches what it has read of a set,
and asks the database only whether that still holds.
"""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from threading import Lock
from typing import Any, NamedTuple

from sqlalchemy import Row, String, bindparam, cast, false, func, or_, select
from sqlmodel import Session, col

from app.db import Database, among
from app.db.cache import Cache
from app.db.tables.library import Revision, Scenario, ScenarioSet, Topic, ViolenceType
from app.library.topics import Sensitivity, Topics, read_topics

_scenario, _revision, _type = Scenario.core().c, Revision.core().c, ViolenceType.core().c
_TYPES = select(_type.key, _type.retired, _type.sensitive)
_KEPT = _scenario.removed == false()  # `== false()` lets the database use the index
_IN_SET = (_scenario.set_id == ScenarioSet.id, _KEPT)
_CANDIDATES = select(
    _scenario.id, _scenario.revision_id, _revision.required, _revision.topics
).where(_revision.id == _scenario.revision_id)
# Revisions never change, so a cached set is valid while it has the same ones in the same order.
_PLACED = cast(_scenario.revision_id, String) + "@" + cast(_scenario.position, String)
_REVISIONS = select(func.aggregate_strings(_PLACED, " ")).where(*_IN_SET)
_CANDIDATES_IN_SET = (
    _CANDIDATES.add_columns(_PLACED.label("placed"))
    .where(_scenario.set_id == bindparam("set_id"), _KEPT)
    .order_by(_scenario.position, _scenario.id)
)
_NEWEST = select(func.max(_scenario.revision_id)).where(*_IN_SET)
_SETS = (
    select(ScenarioSet)
    .where(~col(ScenarioSet.archived))
    .order_by(col(ScenarioSet.position), col(ScenarioSet.id))
)
_PUBLISHED_WITH_NEWEST = _SETS.add_columns(_NEWEST.scalar_subquery()).where(
    col(ScenarioSet.published)
)
_NAMED_WITH_REVISIONS = _SETS.add_columns(_REVISIONS.scalar_subquery()).where(
    or_(among(col(ScenarioSet.id), "ids"), col(ScenarioSet.slug).in_(bindparam("slugs")))
)
_SCENARIO_IDS = select(_revision.scenario_id).where(among(_revision.id, "ids"))


class Candidate(NamedTuple):
    """The few facts about a scenario that are needed to put it in a deck."""

    scenario_id: int
    revision_id: int
    topics: frozenset[str]  # keys
    sensitive: bool

    def is_in_play(self, *, sensitive: bool, left_out: Collection[str]) -> bool:
        return (sensitive or not self.sensitive) and self.topics.isdisjoint(left_out)


class OfferedSet(NamedTuple):
    details: ScenarioSet
    topics: Collection[str]  # may lag behind a removal or a move, unlike a PlayableSet's


@dataclass(frozen=True)
class PlayableSet:
    details: ScenarioSet
    candidates: tuple[Candidate, ...]
    topics: Counter[str]  # by key
    site_topics: Topics

    @property
    def sensitive_count(self) -> int:
        return sum(candidate.sensitive for candidate in self.candidates)

    @property
    def topic_groups(self) -> dict[str, list[Topic]]:
        return self.site_topics.under_headings(self.topics)

    def about(self, topic: str) -> list[Candidate]:
        key = self.site_topics.named(topic).key
        return [candidate for candidate in self.candidates if key in candidate.topics]

    def in_play(self, *, sensitive: bool, left_out: Collection[str] = ()) -> list[Candidate]:
        left_out = self.site_topics.keys(left_out)
        return [c for c in self.candidates if c.is_in_play(sensitive=sensitive, left_out=left_out)]


class _Labels(NamedTuple):
    tickable: frozenset[str]
    sensitivity: Sensitivity


class _Contents(NamedTuple):
    candidates: tuple[Candidate, ...]
    topics: Counter[str]
    revisions: frozenset[str]
    newest: int


_cache = Cache[tuple[int, _Labels], _Contents](300_000, lambda read: len(read.revisions) + 1)
_reading = Lock()  # thirty tablets that miss the cache together read the set once


def playable_set(
    database: Database, name: int | str, *, or_draft: bool = False
) -> PlayableSet | None:
    return next(iter(playable_sets(database, [name], or_draft=or_draft)), None)


def playable_sets(
    database: Database, names: Sequence[int | str], *, or_draft: bool = False
) -> list[PlayableSet]:
    """The published sets with these ids or slugs, in that order, except empty ones."""
    if not names:
        return []
    ids = [name for name in names if isinstance(name, int)]
    slugs = [name for name in names if isinstance(name, str)]
    with database.read() as session:
        rows = session.execute(_NAMED_WITH_REVISIONS, {"ids": ids, "slugs": slugs}).all()
        labels = _labels(session)

    def playable(details: ScenarioSet, revisions: set[str]) -> PlayableSet:
        contents = _contents(database, details.id, labels, lambda read: read.revisions == revisions)
        return PlayableSet(details, contents.candidates, contents.topics, labels.sensitivity.topics)

    found: dict[int | str | None, PlayableSet] = {}
    for details, listed in rows:
        if listed and (details.published or or_draft):
            found[details.id] = found[details.slug] = playable(details, set(listed.split()))
    return [found[name] for name in names if name in found and found[name].candidates]


def offered_sets(database: Database) -> list[OfferedSet]:
    """Published sets with a scenario in them. Their sizes do not affect the time it takes."""
    with database.read() as session:
        labels = _labels(session)
        rows = session.execute(_PUBLISHED_WITH_NEWEST).all()

    def offer(details: ScenarioSet, newest: int) -> OfferedSet | None:
        contents = _contents(database, details.id, labels, lambda read: read.newest == newest)
        return OfferedSet(details, contents.topics.keys()) if contents.candidates else None

    return [offered for each, newest in rows if newest and (offered := offer(each, newest))]


def scenario_ids(session: Session, revision_ids: Collection[int]) -> set[int]:
    if not revision_ids:
        return set()
    found = session.scalars(_SCENARIO_IDS, {"ids": list(revision_ids)})
    return {scenario_id for scenario_id in found if scenario_id is not None}


def _labels(session: Session) -> _Labels:
    types = session.connection().execute(_TYPES).all()
    return _Labels(
        frozenset(kind.key for kind in types if not kind.retired),
        Sensitivity(frozenset(kind.key for kind in types if kind.sensitive), read_topics(session)),
    )


def _contents(
    database: Database, set_id: int, labels: _Labels, holds: Callable[[_Contents], bool]
) -> _Contents:
    if (cached := _cache.get(database, (set_id, labels))) and holds(cached):
        return cached
    with _reading:  # taken before a connection, so that those who wait hold none
        if (cached := _cache.get(database, (set_id, labels))) and holds(cached):
            return cached
        with database.read() as session:
            contents = _read_contents(session, set_id, labels)
        _cache.put(database, (set_id, labels), contents)
        return contents


def _read_contents(session: Session, set_id: int, labels: _Labels) -> _Contents:
    rows = session.connection().execute(_CANDIDATES_IN_SET, {"set_id": set_id}).all()
    # If all of a scenario's types are retired, no answer to it could be right.
    candidates = tuple(
        _candidate(row, labels) for row in rows if not labels.tickable.isdisjoint(row.required)
    )
    return _Contents(
        candidates,
        Counter(topic for candidate in candidates for topic in candidate.topics),
        frozenset(row.placed for row in rows),
        max((row.revision_id for row in rows), default=0),
    )


def _candidate(row: Row[*tuple[Any, ...]], labels: _Labels) -> Candidate:
    topics = labels.sensitivity.topics.keys(row.topics)
    return Candidate(
        row[0], row.revision_id, topics, labels.sensitivity.of_labels(row.required, topics)
    )
