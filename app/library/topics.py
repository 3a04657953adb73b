"""Topics: what a facilitator can leave out, and what makes a scenario sensitive.

A scenario, a class or a form may name a topic by its key or by any name that it has or has had,
in any language, case or accents. `Topics.keys` turns them all into keys.
"""

import json
import re
import tomllib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from sqlalchemy import JSON, Text, cast, insert, select
from sqlmodel import Session

from app.db.tables.library import Revision, Topic, ViolenceType
from app.i18n import SWEDISH, _, localized
from app.library.lists import all_entries
from app.library.scenario import ScenarioText
from app.text import fold, starts_a_word, visible

SEPARATOR = re.compile(r"[,;\n]")  # between the topics in a field or a cell

_topic = Topic.core()
_LISTS = [column.name for column in _topic.c if isinstance(column.type, JSON)]
_ALL = select(*(cast(c, Text) if c.name in _LISTS else c for c in _topic.c)).order_by(
    _topic.c.position, _topic.c.key
)


def headings() -> dict[str, str]:
    return {
        "bullying": _("Mobbning och utanförskap"),
        "fights": _("Bråk, hot och saker"),
        "norms": _("Normer och diskriminering"),
        "online": _("Nätet"),
        "body": _("Kropp och samtycke"),
        "relations": _("Familj, kärlek och vuxna"),
        "health": _("Hälsa och beroende"),
        "crime": _("Brott"),
        "other": _("Övrigt"),
    }


@cache
def shipped_topics() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("topics.toml").read_text(encoding="utf-8"))


def split_topics(typed: str) -> tuple[str, ...]:
    """Each that can be seen, once, whatever its letter case."""
    topics: dict[str, str] = {}
    for topic in filter(visible, map(str.strip, SEPARATOR.split(typed))):
        topics.setdefault(topic.casefold(), topic)
    return tuple(topics.values())


def sounds_sensitive(name: str) -> bool:
    """Guesses from its name whether a new topic is sensitive, until an admin decides."""
    return any(stem in f" {fold(name)} " for stem in shipped_topics()["sensitive_stems"])


def _spellings(topic: Topic) -> Iterator[str]:
    yield topic.key
    yield from topic.name.values()
    yield from (name for field, name in topic.outdated.items() if field.startswith("name_"))
    yield from (name for _language, name in topic.former_names)


def _plain(name: str) -> str:
    return fold(name) or name.encode().hex()  # an emoji has no letters


class Topics:
    """The site's topics at one moment, in their order. They are shared, so change none."""

    def __init__(self, topics: Sequence[Topic]) -> None:
        self.all = topics
        self._named = {_plain(name): topic for topic in topics for name in _spellings(topic)}
        self.named = lru_cache(1000)(self._find)

    def _find(self, name: str) -> Topic:
        """The topic with this name, or a new unsaved one if the site has none."""
        return self._named.get(_plain(name)) or Topic(
            key=" ".join(re.findall(r"[^\W_]+", name.casefold())) or _plain(name),
            name={SWEDISH: name.lower()},
            position=len(self.all),
            sensitive=sounds_sensitive(name),
            unconfirmed=True,
        )

    def keys(self, names: Iterable[str]) -> frozenset[str]:
        return frozenset(self.named(name).key for name in names)

    def known(self, names: Iterable[str]) -> list[Topic]:
        """Each once, in the site's order, without those that the site lacks."""
        keys = {topic.key for name in names if (topic := self._named.get(_plain(name)))}
        return [topic for topic in self.all if topic.key in keys]

    def new(self, names: Iterable[str]) -> list[Topic]:
        """Those that the site lacks, each once, as they would be stored."""
        unknown = {_plain(name): name for name in names if _plain(name) not in self._named}
        return [self.named(name) for name in unknown.values()]

    def any_sensitive(self, names: Iterable[str]) -> bool:
        return any(self.named(name).sensitive for name in names)

    def under_headings(self, names: Iterable[str]) -> dict[str, list[Topic]]:
        """The known ones, by their heading in the visitor's language."""
        topics = sorted(self.known(names), key=lambda topic: localized(topic.name).casefold())
        return {
            heading: under
            for key, heading in headings().items()
            if (under := [topic for topic in topics if topic.heading == key])
        }

    def found_by(self, word: str) -> frozenset[str]:
        """The keys of the topics that have the search word in a name or among their synonyms."""
        return frozenset(t.key for t in self.all if starts_a_word(word, [*_spellings(t), t.words]))


def read_topics(session: Session) -> Topics:
    """The same object for as long as no topic changes, so it can be a cache's key."""
    return _parsed(tuple(map(tuple, session.execute(_ALL))))


@lru_cache(8)
def _parsed(rows: tuple[tuple[Any, ...], ...]) -> Topics:
    stored = (dict(zip(_topic.c.keys(), row, strict=True)) for row in rows)
    return Topics(
        [Topic(**row | {name: json.loads(row[name]) for name in _LISTS}) for row in stored]
    )


def add_new_topics(session: Session, names: Iterable[str]) -> None:
    """Stores new topics from a set's scenarios.

    Those of a class's own are private, and not added.
    """
    if (distinct := dict.fromkeys(names)) and (new := read_topics(session).new(distinct)):
        session.execute(insert(_topic), [topic.model_dump() for topic in new])


def topics_in_sets(session: Session) -> Iterator[str]:
    """The topics in every revision of the sets' scenarios, since an admin can restore any."""
    revision = Revision.core().c
    lists = select(cast(revision.topics, Text)).where(revision.scenario_id.is_not(None)).distinct()
    for stored in sorted(session.scalars(lists)):
        yield from json.loads(stored)


@dataclass(frozen=True)
class Sensitivity:
    """A scenario is sensitive if it requires a sensitive type or has a sensitive topic."""

    types: frozenset[str]
    topics: Topics

    def of(self, scenario: ScenarioText) -> bool:
        return self.of_labels(scenario.required, scenario.topics)

    def of_labels(self, required: Iterable[str], topics: Iterable[str]) -> bool:
        return not self.types.isdisjoint(required) or self.topics.any_sensitive(topics)


def read_sensitivity(session: Session) -> Sensitivity:
    types = frozenset(kind.key for kind in all_entries(session, ViolenceType) if kind.sensitive)
    return Sensitivity(types, read_topics(session))
