"""What the server and every command begin with."""

from contextlib import closing

from app.classroom.upgrading import upgrade_lessons
from app.clock import Clock, system_clock
from app.db import STARTUP_TIMEOUT_SECONDS, Database, migrate
from app.library.builtin import load_built_ins
from app.settings import Settings


def open_database(settings: Settings, clock: Clock = system_clock) -> Database:
    """Ready for use: migrated, and with the built-in sets."""
    now = clock()
    with closing(Database(settings.database, STARTUP_TIMEOUT_SECONDS)) as database:
        migrate(database, settings.backups / f"before-upgrade-{now:%Y-%m-%d-%H%M%S}.sqlite3")
        load_built_ins(database, now)
        upgrade_lessons(database)
    return Database(settings.database)
