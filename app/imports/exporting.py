"""A stored set as a file."""

from dataclasses import asdict

from sqlmodel import Session

from app.db.tables.library import ScenarioSet
from app.imports.site_types import site_types
from app.library.revisions import current_revisions, text_of
from app.library.set_file import FileScenario, SetFile
from app.spreadsheets.writing import FORMATS


def export(session: Session, scenario_set: ScenarioSet, extension: str) -> bytes:
    scenarios = [
        FileScenario(id=scenario.key, **asdict(text_of(revision)))
        for scenario, revision in current_revisions(session, scenario_set.id)
        if not scenario.removed
    ]
    details = scenario_set.model_dump(include=set(SetFile.model_fields))
    file = SetFile(order=scenario_set.position, scenarios=scenarios, **details)
    return FORMATS[extension].write(file, site_types(session))
