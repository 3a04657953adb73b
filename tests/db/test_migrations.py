import multiprocessing
import shutil
from contextlib import closing

import pytest
from alembic.command import check
from alembic.script import ScriptDirectory
from sqlalchemy import inspect, text
from sqlalchemy.exc import DBAPIError, IntegrityError

from app.db import Database, formats
from app.db.errors import DamagedError
from app.db.tables import Base
from app.paths import MIGRATIONS
from app.server.startup import open_database
from tests.db.contents import contents, contents_of_file
from tests.helpers.command import command

LATER_MIGRATION = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "9999", "{current}"

def upgrade():
    # On SQLite, this rebuilds the table.
    with op.batch_alter_table("game", table_kwargs={{"sqlite_autoincrement": True}}) as game:
        game.alter_column("kind", existing_type=sa.String(), nullable=True)
    op.execute("{then}")
"""


@pytest.fixture
def later_release(settings, tmp_path, monkeypatch):
    """Installs one with one more migration, which alters the moves' parent table."""

    def install(then="SELECT 1"):
        folder = shutil.copytree(MIGRATIONS, tmp_path / "migrations")
        source = LATER_MIGRATION.format(current=formats.current_format(), then=then)
        (folder / "versions" / "9999_later.py").write_text(source)
        monkeypatch.setattr(formats, "MIGRATIONS", folder)
        formats.known_formats.cache_clear()

    yield install
    formats.known_formats.cache_clear()


@pytest.fixture
def played(settings, visitor):
    """The rows of a site with a match, and with a second that was deleted."""
    visitor.press("Starta match", "Vi besegrade en varelse").open("/").press("Starta match")
    with (
        closing(Database(settings.database)) as database,
        database.write_concurrently() as connection,
    ):
        connection.execute(text("DELETE FROM game WHERE id = 2"))
    return contents(settings)


def test_the_migrations_give_the_tables_that_the_code_declares(database):
    with database.engine.connect() as connection:
        check(formats.alembic_config(connection))


@pytest.mark.database("sqlite")
def test_no_migration_has_dropped_autoincrement(database):
    """Alembic neither checks it nor keeps it: give `batch_alter_table` it in `table_kwargs`."""
    tables = Base.metadata.sorted_tables
    declared = {table.name for table in tables if table.kwargs.get("sqlite_autoincrement")}
    query = text("SELECT name FROM sqlite_master WHERE sql LIKE '%AUTOINCREMENT%'")
    with database.engine.connect() as connection:
        assert set(connection.scalars(query)) == declared


def test_the_migrations_are_numbered_in_one_line():
    latest_first = [script.revision for script in ScriptDirectory(MIGRATIONS).walk_revisions()]
    assert list(formats.known_formats()) == latest_first[::-1]


def test_an_upgrade_makes_a_backup_first_and_keeps_a_rebuilt_tables_children(
    settings, played, later_release
):
    later_release()

    with closing(open_database(settings)) as database:
        assert contents(settings) == played | {"alembic_version": [{"version_num": "9999"}]}
        with pytest.raises(IntegrityError), database.write_concurrently() as connection:
            connection.execute(text("UPDATE move SET game_id = 99"))

    [backup] = settings.backups.iterdir()
    assert contents_of_file(backup) == played


def test_an_older_backup_is_migrated_on_its_way_in(
    settings, played, later_release, new_site, tmp_path
):
    file, restored = tmp_path / "older.sqlite3", new_site("sqlite")
    command(settings, "backup", file)
    later_release()

    command(restored, "restore", file)

    assert contents(restored) == played | {"alembic_version": [{"version_num": "9999"}]}
    assert contents_of_file(file) == played


def test_no_id_is_used_again_after_its_table_is_rebuilt(settings, played, later_release, visitor):
    later_release()
    open_database(settings).close()
    visitor.open("/").press("Starta match")
    assert sorted(game["id"] for game in contents(settings)["game"]) == [1, 3]


def test_a_start_with_nothing_to_migrate_makes_no_backup(new_site, backend):
    settings = new_site(backend)
    for _start in range(2):
        open_database(settings).close()
    assert not settings.backups.exists()


@pytest.mark.parametrize("mistake", ["SELECT no_such_column", "UPDATE move SET game_id = 99"])
def test_a_migration_that_fails_changes_nothing(settings, database, played, later_release, mistake):
    later_release(then=mistake)

    with pytest.raises((DBAPIError, DamagedError)):
        open_database(settings)

    assert contents(settings) == played
    assert not any(column["nullable"] for column in inspect(database.engine).get_columns("game"))
    assert list(settings.backups.iterdir()) == []


def test_nothing_is_migrated_when_the_backup_cannot_be_made(settings, played, later_release):
    later_release()
    settings.data_dir.mkdir(exist_ok=True)
    settings.backups.write_text("a file in the folder's way")

    with pytest.raises(FileExistsError):
        open_database(settings)

    assert contents(settings) == played


def start_together(settings):
    context = multiprocessing.get_context("fork")
    gate = context.Barrier(5)

    def start():
        gate.wait()
        open_database(settings).close()

    processes = [context.Process(target=start) for _process in range(gate.parties)]
    for process in processes:
        process.start()
    for process in processes:
        process.join()
    assert [process.exitcode for process in processes] == [0] * gate.parties


def test_five_processes_start_at_once_on_an_empty_database(new_site, backend, settings):
    empty = new_site(backend)
    start_together(empty)
    for name in ("scenario_set", "scenario"):
        assert contents(empty)[name] == contents(settings)[name]


def test_five_processes_upgrade_at_once_and_make_one_backup(settings, later_release):
    before = contents(settings)
    later_release()
    start_together(settings)
    [backup] = settings.backups.iterdir()
    assert contents_of_file(backup) == before


@pytest.mark.database("sqlite")
def test_a_commit_waits_for_the_disk(database):
    with database.engine.connect() as connection:
        assert connection.scalar(text("PRAGMA journal_mode")) == "wal"
        assert connection.scalar(text("PRAGMA synchronous")) == 2  # FULL
