"""Looking up, listing, adding and moving scenarios."""

import json
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import datetime
from functools import cache
from itertools import count, islice
from typing import NamedTuple, Self, TypeVar

from sqlalchemy import Text, bindparam, cast, func, update
from sqlalchemy import select as select_columns
from sqlmodel import Session, col, select

from app.db import among
from app.db.tables.base import Base
from app.db.tables.library import Listed, Revision, Scenario, ScenarioSet, ViolenceType
from app.i18n import localized
from app.library.in_bulk import OUR_KEY, reserve_places, save_revisions
from app.library.lists import all_entries
from app.library.scenario import FIELDS, ScenarioText
from app.library.topics import Sensitivity, Topics, read_topics
from app.library.translations import rewritten_in, save_translations, translations_of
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


class OldName(NamedTuple):
    key: str  # of the type
    language: str
    name: str
    pattern: re.Pattern[str]


class ViolenceTypes:
    """The site's types of violence, which decide if a scenario is sensitive or out of play."""

    def __init__(self, types: list[ViolenceType], topics: Topics) -> None:
        self.all = types
        self.tickable = {kind.key for kind in types if not kind.retired}
        self.sensitivity = Sensitivity(frozenset(k.key for k in types if k.sensitive), topics)
        self.old_names = list(_old_names(types))

    @classmethod
    def read(cls, session: Session) -> Self:
        return cls(all_entries(session, ViolenceType), read_topics(session))

    @property
    def names(self) -> dict[str, str]:
        return {kind.key: localized(kind.name) for kind in self.all}

    def is_sensitive(self, scenario: ScenarioText) -> bool:
        return self.sensitivity.of(scenario)

    def is_out_of_play(self, scenario: ScenarioText) -> bool:
        """Whether all of the scenario's required types are retired."""
        return bool(scenario.required) and self.tickable.isdisjoint(scenario.required)

    def old_names_in(self, scenario: ScenarioText, language: str) -> list[OldName]:
        """The renamed and retired types that its explanation or its question still names."""
        return [
            old
            for old in self.old_names
            if old.language == language
            and (old.pattern.search(scenario.explanation) or old.pattern.search(scenario.question))
        ]


def _old_names(types: list[ViolenceType]) -> Iterator[OldName]:
    in_use = [name for kind in types if not kind.retired for name in names_of(kind)]
    for kind in types:
        for language, name in (*kind.former_names, *(names_of(kind) if kind.retired else ())):
            # Between "Verbalt" and "Verbalt våld", either wording is still right.
            today = (used for code, used in in_use if code == language)
            if not any(_word(name).search(used) or _word(used).match(name) for used in today):
                yield OldName(kind.key, language, name, _word(name))


def _word(name: str) -> re.Pattern[str]:
    """A pattern for a name in any inflection: "Verbalt" also matches "verbal" and "verbala"."""
    return re.compile(rf"\b{re.escape(name.removesuffix('t'))}(t|a|ly)?\b", re.IGNORECASE)


def names_of(kind: Listed) -> list[list[str]]:
    """[language, name] pairs, with the translations that wait to be confirmed."""
    hidden = {
        field.removeprefix("name_"): name
        for field, name in kind.outdated.items()
        if field.startswith("name_")
    }
    return [[language, name] for language, name in (kind.name | hidden).items()]


def add_scenarios(
    session: Session, set_id: int, texts: Sequence[ScenarioText], author: str, now: datetime
) -> list[int]:
    """Adds them at the end of the set."""
    ids = reserve_places(session, set_id, _free_places(session, set_id, len(texts)))
    save_revisions(session, dict(zip(ids, texts, strict=True)), author, now)
    return ids


def copy_scenarios(
    session: Session, set_id: int, texts: Mapping[int, ScenarioText], author: str, now: datetime
) -> list[int]:
    """`texts` is by the originals' ids. Translations come along, and history does not."""
    language = session.get_one(ScenarioSet, set_id).language
    their_sets = select(Scenario.id, ScenarioSet.language).where(Scenario.set_id == ScenarioSet.id)
    written_in = dict(session.exec(their_sets.where(among(col(Scenario.id), texts))).all())
    stored = translations_of(session, texts)
    copies = [rewritten_in(language, texts[each], stored[each], written_in[each]) for each in texts]
    ids = add_scenarios(session, set_id, [text for text, _translations in copies], author, now)
    translations = {
        (copy_id, code): translation
        for copy_id, (_text, its_own) in zip(ids, copies, strict=True)
        for code, translation in its_own.items()
    }
    save_translations(session, translations, author, now)
    return ids


def place_scenarios(session: Session, set_id: int, ids: Collection[int], place: int) -> int:
    """Moves them together to position `place` or the nearest, and returns that position."""
    query = select(Scenario.id, Scenario.position).filter_by(set_id=set_id, removed=False)
    positions = dict(session.exec(query.order_by(col(Scenario.position), col(Scenario.id))).all())
    order = [each for each in positions if each not in ids]
    place = min(place, len(order) + 1)
    order[place - 1 : place - 1] = [each for each in positions if each in ids]
    moved = [
        {"scenario": each, "position": position}
        for position, each in enumerate(order, start=1)
        if positions[each] != position
    ]
    if moved:
        session.execute(UPDATE_SCENARIO, moved)
    return place


def move_scenario(session: Session, scenario: Scenario, set_id: int) -> None:
    """It takes its history along, and leaves a tombstone: a removed row under its old key.

    The tombstone stops an upgrade, or an old file, from adding the scenario again. Unlike a
    removed scenario, it points at a revision that belongs to another row.
    """
    tombstone = Scenario(removed=True, **scenario.model_dump(exclude={"id", "removed"}))
    if earlier := _tombstone_of(session, scenario, set_id):
        place = earlier.model_dump(
            include={"key", "position", "shipped_hash", "reviewed_revision_id"}
        )
        session.delete(earlier)
        session.flush()
    else:
        ((key, position),) = _free_places(session, set_id, 1)
        place = {"key": key, "position": position, "shipped_hash": None, "reviewed_revision_id": 0}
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
