"""A move to PostgreSQL leaves the SQLite file behind, and a job with old settings would use it."""

from contextlib import suppress

import click

from app.db.engines import SQLITE
from app.i18n import _
from app.settings import Settings

_MARK = "moved-to-postgresql"  # an empty file in the data folder


def note_database(settings: Settings) -> None:
    """Call it when the server starts."""
    with suppress(OSError):  # with PostgreSQL, the folder may be missing or read-only
        if settings.database.startswith(SQLITE):
            (settings.data_dir / _MARK).unlink(missing_ok=True)
        elif settings.sqlite_file.exists():
            (settings.data_dir / _MARK).touch()


def refuse_if_moved(settings: Settings) -> None:
    if not settings.database_url and (settings.data_dir / _MARK).exists():
        message = _(
            "Servern använder PostgreSQL, så databasen i %(folder)s är gammal."
            " Kör kommandot med serverns BEASTANDER_DATABASE_URL."
        )
        raise click.ClickException(message % {"folder": settings.data_dir})
