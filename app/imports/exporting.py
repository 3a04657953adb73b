"""A stored set as a file, and the names that files give the site's types of violence."""

import tomllib
from importlib.resources import files

from sqlmodel import Session

from app.db.tables.library import ScenarioSet, ViolenceType
from app.library.lists import all_entries
from app.library.reviews import unreviewed_ids
from app.library.revisions import current_revisions, text_of
from app.library.scenario import ScenarioText
from app.library.set_file import FileScenario, FileTranslation, SetFile
from app.library.translations import Translation, translations_in_set
from app.spreadsheets.type_names import TypeNames
from app.spreadsheets.writing import FORMATS


def stored_type_names(session: Session) -> TypeNames:
    types = all_entries(session, ViolenceType)
    retired = [kind.key for kind in types if kind.retired]
    return TypeNames({kind.key: kind.name for kind in types}, retired)


def default_type_names() -> TypeNames:
    """Those of a site that has yet to be started."""
    defaults = tomllib.loads(files("app.library").joinpath("defaults.toml").read_text("utf-8"))
    return TypeNames({kind["key"]: kind["name"] for kind in defaults["violence_types"]})


def export(session: Session, scenario_set: ScenarioSet, extension: str) -> bytes:
    translations = translations_in_set(session, scenario_set.id)
    scenarios = [
        _file_scenario(scenario.key, text_of(revision), translations[scenario.id])
        for scenario, revision in current_revisions(session, scenario_set.id)
        if not scenario.removed
    ]
    details = scenario_set.model_dump(include=set(SetFile.model_fields))
    if unreviewed_ids(session, scenario_set.id):  # or the file would claim more than was reviewed
        del details["reviewed_by"]
    file = SetFile(
        format=2 if any(scenario.translations for scenario in scenarios) else 1,
        order=scenario_set.position,
        scenarios=scenarios,
        **details,
    )
    return FORMATS[extension].write(file, stored_type_names(session))


def _file_scenario(
    key: str, text: ScenarioText, translations: dict[str, Translation]
) -> FileScenario:
    """Without outdated translations, which another site would take for current ones."""
    current = {
        language: FileTranslation(**translation.texts)
        for language, translation in translations.items()
        if translation.fits(text)
    }
    return FileScenario(id=key, translations=current, **dict(text))
