"""A database's format is the number of the last migration that it has had."""

from functools import cache

from alembic import command
from alembic.config import Config
from sqlalchemy import Connection, inspect, text

from app.db.errors import NewerFormatError
from app.db.id_counters import keeping_counters
from app.paths import MIGRATIONS


def alembic_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config


@cache
def known_formats() -> tuple[str, ...]:
    """Oldest first."""
    return tuple(sorted(file.name[:4] for file in (MIGRATIONS / "versions").glob("[0-9]*.py")))


def current_format() -> str:
    return known_formats()[-1]


def format_of(connection: Connection) -> str | None:
    """None for a database that has never been started."""
    if not inspect(connection).has_table("alembic_version"):
        return None
    found: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    if found is not None and found not in known_formats():
        raise NewerFormatError(found)
    return found


def upgrade(connection: Connection, to: str = "head") -> None:
    with keeping_counters(connection):
        command.upgrade(alembic_config(connection), to)
