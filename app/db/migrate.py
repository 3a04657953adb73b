"""Bringing a database up to this release's tables."""

from alembic import command
from alembic.config import Config
from sqlalchemy import Connection

from app.db.database import Database
from app.paths import MIGRATIONS


def alembic_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config


def migrate(database: Database) -> None:
    """All or nothing, and safe when several processes start at once."""
    with database.engine.connect() as connection:
        if database.is_sqlite:
            connection.detach()  # so that no request inherits the pragma
            # With foreign keys on, rebuilding a table would delete its children.
            connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        database.exclude_other_writers(connection)
        command.upgrade(alembic_config(connection), "head")
        connection.commit()
