"""Every row of a site, read without the code that copies rows."""

from contextlib import closing, contextmanager
from datetime import UTC, datetime

from sqlalchemy import Engine, MetaData, event

from app.db import Database


def contents(settings):
    return _read(settings.database)


def contents_of_file(file):
    return _read(f"sqlite:///{file}")


def _read(url):
    metadata = MetaData()
    with closing(Database(url)) as database, database.engine.connect() as connection:
        metadata.reflect(connection)
        return {
            name: sorted(map(_comparable, connection.execute(table.select()).mappings()), key=repr)
            for name, table in metadata.tables.items()
            if name != "site_event"  # making a backup, or merely serving, changes it
        }


def _comparable(row):
    """SQLite keeps its times in UTC without saying so."""
    return {
        name: value.replace(tzinfo=value.tzinfo or UTC).astimezone(UTC)
        if isinstance(value, datetime)
        else value
        for name, value in sorted(row.items())
    }


@contextmanager
def while_executing(interfere):
    """Calls `interfere(statement)` before each SQL statement of this process."""

    def listener(_connection, _cursor, statement, *_rest):
        interfere(statement)

    event.listen(Engine, "before_cursor_execute", listener)
    try:
        yield
    finally:
        event.remove(Engine, "before_cursor_execute", listener)
