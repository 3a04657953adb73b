"""Write the migration that the tables call for: `make migration NAME="Add lessons"`."""

import sys
from tempfile import TemporaryDirectory

from alembic import command

from app.db import Database, migrate
from app.db.formats import alembic_config, current_format


def write_migration(name: str) -> None:
    number = int(current_format()) + 1
    with TemporaryDirectory() as folder:
        database = Database(f"sqlite:///{folder}/scratch.sqlite3")
        migrate(database)
        with database.engine.connect() as connection:
            config = alembic_config(connection)
            command.revision(config, name, autogenerate=True, rev_id=f"{number:04}")
        database.close()


if __name__ == "__main__":
    write_migration(sys.argv[1])
