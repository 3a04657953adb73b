"""Placing scenarios in a set: adding, copying, reordering and moving them."""

from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from itertools import count, islice

from sqlalchemy import func
from sqlmodel import Session, col, select

from app.db import among
from app.db.tables.library import Revision, Scenario, ScenarioSet
from app.editor.scenarios import UPDATE_SCENARIO
from app.library.in_bulk import OUR_KEY, reserve_places, save_revisions
from app.library.scenario import ScenarioText
from app.library.translations import rewritten_in, save_translations, translations_of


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
