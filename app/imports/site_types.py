"""The types of violence that files are read and written with."""

import tomllib
from importlib.resources import files

from sqlmodel import Session

from app.db.tables.library import ViolenceType
from app.library.lists import all_entries
from app.spreadsheets.type_names import TypeNames


def site_types(session: Session) -> TypeNames:
    types = all_entries(session, ViolenceType)
    retired = [kind.key for kind in types if kind.retired]
    return TypeNames({kind.key: kind.name for kind in types}, retired)


def default_types() -> TypeNames:
    """Those of a site that has yet to be started."""
    defaults = tomllib.loads(files("app.library").joinpath("defaults.toml").read_text("utf-8"))
    return TypeNames({kind["key"]: kind["name"] for kind in defaults["violence_types"]})
