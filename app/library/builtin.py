"""Loading what we ship, at every start, without undoing anything that an admin did."""

import hashlib
import json
import tomllib
from dataclasses import asdict
from datetime import datetime
from pathlib import Path

from sqlmodel import Session, select

from app.db import Database
from app.db.tables.library import (
    Character,
    HelpContact,
    Listed,
    Scenario,
    ScenarioSet,
    ViolenceType,
)
from app.library.revisions import current_revisions, save_revision, text_of
from app.library.scenario import ScenarioText
from app.library.set_file import SetFile, read_set_file
from app.paths import SCENARIOS

_DEFAULTS = Path(__file__).with_name("defaults.toml")
_LISTS: dict[str, type[Listed]] = {
    "violence_types": ViolenceType,
    "characters": Character,
    "help_contacts": HelpContact,
}


def load_built_ins(database: Database, now: datetime, folder: Path = SCENARIOS) -> None:
    with database.write() as session:
        _add_missing_defaults(session)
        for path in sorted(folder.glob("*.toml")):
            _load_set(session, read_set_file(path), now)


def _add_missing_defaults(session: Session) -> None:
    defaults = tomllib.loads(_DEFAULTS.read_text(encoding="utf-8"))
    for name, table in _LISTS.items():
        for position, entry in enumerate(defaults[name]):
            if session.get(table, entry["key"]) is None:
                session.add(table(position=position, **entry))


def _load_set(session: Session, file: SetFile, now: datetime) -> None:
    scenario_set = _find_or_add_set(session, file)
    stored = {s.key: (s, revision) for s, revision in current_revisions(session, scenario_set.id)}
    position = max((scenario.position for scenario, _revision in stored.values()), default=0)
    for entry in file.scenarios:
        text, shipped = entry.content, _hash(entry.content)
        if entry.id in stored:
            scenario, revision = stored[entry.id]
            edited = _hash(text_of(revision)) != scenario.shipped_hash
            if edited or scenario.removed or shipped == scenario.shipped_hash:
                continue
        else:
            position += 1
            scenario = Scenario(set_id=scenario_set.id, key=entry.id, position=position)
        scenario.shipped_hash = shipped
        save_revision(session, scenario, text, "", now)


def _find_or_add_set(session: Session, file: SetFile) -> ScenarioSet:
    slug = file.slug
    while found := session.exec(select(ScenarioSet).where(ScenarioSet.slug == slug)).first():
        if found.built_in:
            return found
        slug += "-inbyggt"  # an admin's own set had the name first
    details = file.model_dump(exclude={"format", "slug", "order", "scenarios"})
    added = ScenarioSet(slug=slug, position=file.order, built_in=True, published=True, **details)
    session.add(added)
    session.flush()
    return added


def _hash(text: ScenarioText) -> str:
    # Empty fields are left out, so that adding one to ScenarioText changes no hash.
    filled = {name: value for name, value in asdict(text).items() if value}
    return hashlib.sha256(json.dumps(filled, sort_keys=True).encode()).hexdigest()
