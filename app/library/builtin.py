"""Loading what we ship, at every start, without undoing anything that an admin did."""

import hashlib
import json
import tomllib
from datetime import datetime
from pathlib import Path

from sqlmodel import Session, col, select, update

from app.db import Database, among
from app.db.tables.library import (
    Character,
    HelpContact,
    Listed,
    Place,
    Revision,
    Scenario,
    ScenarioSet,
    Topic,
    ViolenceType,
)
from app.db.tables.translations import ScenarioTranslation
from app.library.faults import MAX_TOPICS
from app.library.lists import all_entries
from app.library.plans.shipped import load_shipped_plans
from app.library.revisions import current_revisions, save_revision, text_of
from app.library.scenario import ScenarioText
from app.library.set_file import SetFile, read_set_file
from app.library.topics import add_new_topics, read_topics, shipped_topics, topics_in_sets
from app.library.translations import Translation, save_translations
from app.paths import SCENARIOS

_DEFAULTS = Path(__file__).with_name("defaults.toml")
_LISTS: dict[str, type[Listed]] = {
    "violence_types": ViolenceType,
    "characters": Character,
    "places": Place,
    "help_contacts": HelpContact,
    "topics": Topic,
}


def load_built_ins(database: Database, now: datetime, folder: Path = SCENARIOS) -> None:
    with database.write() as session:
        had_topics = read_topics(session).all
        _add_missing_defaults(session)
        if not had_topics:  # a new site, or one from before topics were stored
            add_new_topics(session, topics_in_sets(session))
        for path in sorted(folder.glob("*.toml")):
            _load_set(session, read_set_file(path), now)
        load_shipped_plans(session, now)


def _add_missing_defaults(session: Session) -> None:
    defaults = tomllib.loads(_DEFAULTS.read_text(encoding="utf-8")) | shipped_topics()
    for name, table in _LISTS.items():
        positions = {entry.key: entry.position for entry in all_entries(session, table)}
        missing = (entry for entry in defaults[name] if entry["key"] not in positions)
        for position, entry in enumerate(missing, max(positions.values(), default=-1) + 1):
            session.add(table(position=position, **entry))
    session.flush()


def _load_set(session: Session, file: SetFile, now: datetime) -> None:
    scenario_set = _find_or_add_set(session, file)
    stored = {s.key: (s, revision) for s, revision in current_revisions(session, scenario_set.id)}
    position = max((scenario.position for scenario, _revision in stored.values()), default=0)
    for entry in file.scenarios:
        if entry.id in stored:
            scenario, revision = stored.pop(entry.id)
            _upgrade(session, scenario, revision, entry.content, now)
        else:
            position += 1
            scenario = Scenario(set_id=scenario_set.id, key=entry.id, position=position)
            scenario.shipped_hash = _hash(entry.content)
            save_revision(session, scenario, entry.content, "", now)
    for scenario, revision in stored.values():
        if _is_as_shipped(scenario, revision):  # unedited, and no longer shipped
            # Clearing the hash makes it the admins' own, so it is not removed again if they restore
            # it.
            scenario.removed, scenario.shipped_hash = True, None
    _load_translations(session, scenario_set.id, file, now)


def _load_translations(session: Session, set_id: int, file: SetFile, now: datetime) -> None:
    """Loads the shipped translations, except those that an admin has changed.

    If an admin has reworded the scenario, its translation arrives outdated, to be confirmed.
    """
    entries = {entry.id: entry for entry in file.scenarios}
    found = [
        (entries[scenario.key], *_where_it_is(session, scenario, revision))
        for scenario, revision in current_revisions(session, set_id)
        if scenario.key in entries
    ]
    ids = [scenario.id for _entry, scenario, _revision in found]
    query = select(ScenarioTranslation).where(among(col(ScenarioTranslation.scenario_id), ids))
    rows = {(row.scenario_id, row.language): row for row in session.exec(query)}
    changed = {}
    for entry, scenario, revision in found:
        if scenario.removed:
            continue
        current = text_of(revision)
        for language, texts in entry.translations.items():
            ours = Translation.of(entry.content, dict(texts), model_written=file.model_written)
            if row := rows.get((scenario.id, language)):
                stored = Translation(row.texts, row.original, row.model_written)
                fits_better = stored.fits(current) and not ours.fits(current)
                if not row.shipped or stored == ours or fits_better:
                    continue
            changed[scenario.id, language] = ours
    save_translations(session, changed, "", now)


def _upgrade(
    session: Session, scenario: Scenario, revision: Revision, shipped: ScenarioText, now: datetime
) -> None:
    if _hash(shipped) == scenario.shipped_hash:
        return
    holder, current = _where_it_is(session, scenario, revision)
    if _is_as_shipped(scenario, current):
        scenario.shipped_hash = _hash(shipped)
        save_revision(session, holder, shipped, "", now)
    else:
        _mark_sensitive(session, holder, shipped, now)


def _where_it_is(
    session: Session, scenario: Scenario, revision: Revision
) -> tuple[Scenario, Revision]:
    """The scenario's current row, following the tombstone that a move to another set leaves."""
    if revision.scenario_id == scenario.id:
        return scenario, revision
    moved = session.get_one(Scenario, revision.scenario_id)
    return moved, session.get_one(Revision, moved.revision_id)


def _is_as_shipped(scenario: Scenario, revision: Revision) -> bool:
    return _hash(text_of(revision)) == scenario.shipped_hash


def _mark_sensitive(
    session: Session, scenario: Scenario, shipped: ScenarioText, now: datetime
) -> None:
    """Adds newly shipped sensitive topics to a scenario that an admin has edited.

    Only if no version of it has had one, so that an admin can remove them for good.
    """
    known = read_topics(session)
    sensitive = [topic for topic in shipped.topics if known.named(topic).sensitive]
    if not sensitive:
        return
    versions = session.exec(select(Revision).where(Revision.scenario_id == scenario.id))
    texts = {version.id: text_of(version) for version in versions}
    if not any(known.any_sensitive(text.topics) for text in texts.values()):
        current = texts[scenario.revision_id]
        topics = (*sensitive, *current.topics)[:MAX_TOPICS]
        save_revision(session, scenario, current.changed(topics=topics), "", now)


def _find_or_add_set(session: Session, file: SetFile) -> ScenarioSet:
    slug = file.slug
    while found := session.exec(select(ScenarioSet).where(ScenarioSet.slug == slug)).first():
        if found.built_in:
            return found
        slug += "-inbyggt"  # an admin's own set had the name first
    position = col(ScenarioSet.position)
    if session.exec(select(ScenarioSet).where(position == file.order)).first():
        session.exec(
            update(ScenarioSet).where(position >= file.order).values(position=position + 1)
        )
    details = file.model_dump(exclude={"format", "slug", "order", "scenarios"})
    added = ScenarioSet(slug=slug, position=file.order, built_in=True, published=True, **details)
    session.add(added)
    session.flush()
    return added


def _hash(text: ScenarioText) -> str:
    # Empty fields are left out, so that adding one to ScenarioText changes no hash.
    filled = {name: value for name, value in text if value}
    return hashlib.sha256(json.dumps(filled, sort_keys=True).encode()).hexdigest()
