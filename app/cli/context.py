"""The settings and database that every command needs, and a one-line message if they fail."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

import click
from pydantic import ValidationError
from sqlalchemy.exc import SQLAlchemyError

from app.cli.moved import refuse_if_moved
from app.db import Database, errors
from app.i18n import _
from app.server.startup import open_database
from app.settings import Settings

_DATABASE_ERRORS = (
    errors.BadAddressError,
    errors.DamagedError,
    errors.MissingDriverError,
    errors.NewerFormatError,
    errors.UnavailableError,
    OSError,
    SQLAlchemyError,
    sqlite3.Error,
)


def read_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        fault = error.errors()[0]
        name = f"BEASTANDER_{fault['loc'][0]}".upper()
        cause = fault["msg"].removeprefix("Value error, ")
        raise click.ClickException(f"{name} is not valid: {cause}.") from None


@contextmanager
def prepared_database(settings: Settings) -> Iterator[Database]:
    with explaining_errors(settings):
        refuse_if_moved(settings)
        with closing(open_database(settings)) as database:
            yield database


@contextmanager
def explaining_errors(settings: Settings) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:  # as in `sets list | head`, which Click ends quietly
        raise
    except _DATABASE_ERRORS as error:
        raise click.ClickException(_explain(error, settings)) from None


def cause_of(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return error.strerror
    return str(getattr(error, "orig", error)).partition("\n")[0].rstrip(".")


def _explain(error: Exception, settings: Settings) -> str:
    details = {"cause": cause_of(error), "folder": settings.data_dir}
    match error:
        case errors.BadAddressError():
            return _(
                "BEASTANDER_DATABASE_URL ska se ut som postgresql://namn:lösenord@värd/databas,"
                " och ett @ i lösenordet skrivs som %40."
            )
        case errors.MissingDriverError():
            return _("PostgreSQL kräver psycopg, så installera beastander[postgresql].")
        case errors.NewerFormatError():
            return _(
                "Databasen kommer från en nyare version av Beastander och har lämnats orörd,"
                " så uppgradera programmet."
            )
        case errors.DamagedError():
            return _("Databasen har rader som hänvisar till något som saknas, så inget ändrades.")
        case OSError(filename=str(path)):
            return _("%(path)s går inte att använda: %(cause)s.") % (details | {"path": path})
        case _ if settings.database_url:
            return (
                _("Databasen i BEASTANDER_DATABASE_URL går inte att använda: %(cause)s.") % details
            )
        case _:
            return _("Databasen i %(folder)s går inte att använda: %(cause)s.") % details
