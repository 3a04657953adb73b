"""A stored set as files, and the names that files give the site's types and places."""

import tomllib
from importlib.resources import files

from sqlmodel import Session

from app.db.tables.library import Place, ScenarioSet, ViolenceType
from app.imports.stored import Stored, stored_scenarios, stored_terms
from app.library.lists import all_entries
from app.library.reviews import unreviewed_ids
from app.library.set_file import FileScenario, FileTranslation, SetFile
from app.library.translations import REMOVED
from app.settings import LANGUAGES
from app.spreadsheets.place_names import PlaceNames
from app.spreadsheets.type_names import TypeNames
from app.spreadsheets.writing import ToTranslate, set_files, translators_files


def stored_type_names(session: Session) -> TypeNames:
    types = all_entries(session, ViolenceType)
    retired = [kind.key for kind in types if kind.retired]
    places = PlaceNames({place.key: place.name for place in all_entries(session, Place)})
    return TypeNames({kind.key: kind.name for kind in types}, retired, places)


def default_type_names() -> TypeNames:
    """The default names of the types, for when there is no database yet."""
    defaults = tomllib.loads(files("app.library").joinpath("defaults.toml").read_text("utf-8"))
    types, places = (
        {entry["key"]: entry["name"] for entry in defaults[name]}
        for name in ("violence_types", "places")
    )
    return TypeNames(types, (), PlaceNames(places))


def export(session: Session, scenario_set: ScenarioSet, extension: str) -> list[bytes]:
    """One file, or several if one would be too large to import."""
    scenarios = [_file_scenario(each) for each in _kept(session, scenario_set)]
    details = scenario_set.model_dump(include=set(SetFile.model_fields))
    if unreviewed_ids(session, scenario_set.id):  # or the file would claim more than was reviewed
        del details["reviewed_by"]
    file = SetFile(
        format=2 if any(scenario.translations for scenario in scenarios) else 1,
        order=scenario_set.position,
        scenarios=scenarios,
        **details,
    )
    return set_files(extension, file, stored_type_names(session))


def export_for_translator(
    session: Session, scenario_set: ScenarioSet, extension: str, language: str
) -> list[bytes]:
    terms = () if language in LANGUAGES else stored_terms(session, [language]).values()
    rows = [
        ToTranslate(each.key, each.content, each.translations.get(language, REMOVED))
        for each in (*_kept(session, scenario_set), *terms)
    ]
    return translators_files(extension, rows, scenario_set.language, language)


def named_parts(stem: str, parts: list[bytes]) -> dict[str, bytes]:
    """Names the files of a split export, so that `destination.py` puts them in one set."""
    if len(parts) == 1:
        return {stem: parts[0]}
    return {f"{stem}-{number}-av-{len(parts)}": part for number, part in enumerate(parts, 1)}


def _kept(session: Session, scenario_set: ScenarioSet) -> list[Stored]:
    return [each for each in stored_scenarios(session, scenario_set.id) if not each.removed]


def _file_scenario(scenario: Stored) -> FileScenario:
    """Without outdated translations, which another site would take for current ones."""
    current = {code: t for code, t in scenario.translations.items() if t.fits(scenario.content)}
    return FileScenario(
        id=scenario.key,
        translations={code: FileTranslation(**each.texts) for code, each in current.items()},
        model_translated=tuple(code for code, each in current.items() if each.model_written),
        **dict(scenario.content),
    )
