"""`beastander backup` and `beastander restore`."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from sqlmodel import func, select

from app.cli.context import cause_of, explaining_errors, prepared_database
from app.clock import system_clock
from app.db import Database, errors
from app.db import restore as restoring
from app.db.backup import write_backup
from app.db.formats import format_of
from app.db.site_events import Event, record
from app.db.tables.library import ScenarioSet
from app.db.tables.movelog import GameRow
from app.i18n import _
from app.server.startup import open_database
from app.settings import Settings


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--replace", is_flag=True, help="Overwrite FILE if it exists.")
@click.pass_obj
def backup(settings: Settings, file: Path, replace: bool) -> None:
    """Save the whole site as one SQLite file. Safe while serving."""
    if file.exists() and not replace:
        raise _error(_("%(file)s finns redan. Välj ett annat namn eller ange --replace."), file)
    _check_started(settings)
    with prepared_database(settings) as database:
        if _belongs_to(database, file):
            raise _error(_("%(file)s hör till själva databasen. Välj ett annat namn."), file)
        try:
            write_backup(database, file)
        except (OSError, errors.UnavailableError) as error:
            message = _("Säkerhetskopian kunde inte sparas som %(file)s: %(cause)s.")
            raise _error(message, file, cause=cause_of(error)) from None
        # Recording the backup may fail: a database can be too full or busy to write to, yet be
        # copied.
        with suppress(errors.UnavailableError), database.write() as session:
            record(session, Event.BACKUP, system_clock())
        message = _("Säkerhetskopian är sparad som %(file)s (set: %(sets)s, spel: %(games)s).")
        click.echo(message % {"file": file, **_contents(database)})


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--replace", is_flag=True, help="Replace a site in use, keeping a backup of it.")
@click.pass_obj
def restore(settings: Settings, file: Path, replace: bool) -> None:
    """Load a backup into the database. Stop the server first."""
    kept = settings.backups / f"before-restore-{system_clock():%Y-%m-%d-%H%M%S}.sqlite3"
    with (
        explaining_errors(settings),
        _checked(file) as saved,
        _first_start() as first_start,
        closing(Database(settings.database)) as database,
    ):
        try:
            replaced = restoring.restore(
                saved, database, first_start=first_start, keep_replaced=kept if replace else None
            )
        except errors.StillServingError:
            raise click.ClickException(
                _("Databasen används just nu. Stoppa servern och försök igen.")
            ) from None
        except errors.NotEmptyError:
            raise click.ClickException(
                _("Databasen är inte tom, så inget ändrades. Ange --replace för att ersätta den.")
            ) from None
        message = _("%(file)s är återställd (set: %(sets)s, spel: %(games)s).")
        click.echo(message % {"file": file, **_contents(database)})
    if replaced:
        click.echo(_("Det som fanns förut är sparat som %(file)s.") % {"file": kept})


def _check_started(settings: Settings) -> None:
    """A scheduled job that lacks the server's settings must not save a new, empty site."""
    with explaining_errors(settings):
        if settings.database_url or settings.sqlite_file.exists():
            with closing(Database(settings.database)) as database, database.read() as session:
                if format_of(session.connection()) is not None:
                    return
    message = _(
        "Det finns ingen webbplats i %(place)s. Kör kommandot som serverns användare,"
        " med samma BEASTANDER_DATA_DIR och BEASTANDER_DATABASE_URL."
    )
    place = "BEASTANDER_DATABASE_URL" if settings.database_url else settings.data_dir
    raise click.ClickException(message % {"place": place})


@contextmanager
def _checked(file: Path) -> Iterator[Database]:
    with ExitStack() as stack:
        try:
            saved = stack.enter_context(restoring.opened_backup(file))
        except errors.NotABackupError:
            message = _("%(file)s är ingen hel säkerhetskopia från Beastander.")
            raise _error(message, file) from None
        except errors.NewerFormatError:
            message = _("%(file)s kommer från en nyare version av Beastander, så uppgradera först.")
            raise _error(message, file) from None
        yield saved


@contextmanager
def _first_start() -> Iterator[Database]:
    with (
        TemporaryDirectory() as folder,
        closing(open_database(Settings(data_dir=Path(folder), database_url=""))) as database,
    ):
        yield database


def _belongs_to(database: Database, file: Path) -> bool:
    own = Path(database.engine.url.database or "").resolve()
    return database.is_sqlite and str(file.resolve()) in (f"{own}", f"{own}-wal", f"{own}-shm")


def _contents(database: Database) -> dict[str, int]:
    """A summary of what the backup holds, so that a backup of the wrong folder is noticed."""
    with database.read() as session:
        return {
            name: session.exec(select(func.count()).select_from(table)).one()
            for name, table in (("sets", ScenarioSet), ("games", GameRow))
        }


def _error(message: str, file: Path, **details: str) -> click.ClickException:
    return click.ClickException(message % {"file": file, **details})
