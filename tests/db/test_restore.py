import sqlite3
from contextlib import closing
from pathlib import PureWindowsPath
from random import Random

import pytest
from sqlalchemy import text

from app.db import Database, UnavailableError
from app.db.restore import read_only_uri
from tests.db.contents import contents, contents_of_file, while_executing
from tests.helpers.command import command, refusal
from tests.helpers.library import add_set, scenario
from tests.helpers.server import FakeClock, serving
from tests.helpers.shortcuts import create_app_quickly
from tests.helpers.visitor import Visitor


def change(url, *statements):
    with closing(Database(url)) as database, database.write_concurrently() as connection:
        for statement in statements:
            connection.execute(text(statement))


@pytest.fixture
def backup(new_site, tmp_path):
    """Of a site with a set of its own."""
    site = new_site("sqlite", started=True)
    with closing(Database(site.database)) as database:
        add_set(database, [scenario()])
    command(site, "backup", tmp_path / "backup.sqlite3")
    return tmp_path / "backup.sqlite3"


def test_a_site_moves_between_databases_and_uses_no_id_again(
    settings, database, admin, new_site, other_backend, tmp_path
):
    match = admin.open("/").press("Starta match", "Vi besegrade en varelse").response.url.path
    admin.open("/").press("Starta match")
    change(settings.database, "DELETE FROM game WHERE id = 2")
    command(settings, "backup", tmp_path / "move.sqlite3")
    moved = new_site(other_backend)

    command(moved, "restore", tmp_path / "move.sqlite3")

    assert contents(moved) == contents(settings)
    app = create_app_quickly(moved, FakeClock(), Random(1))
    with serving(app) as address:
        add_set(app.state.site.database, [scenario()])
        visitor = Visitor(address)
        assert visitor.open(match).press("Dra scenario", "Lyckades").scores == [3, 0]
        visitor.open("/").press("Starta match")
    assert sorted(game["id"] for game in contents(moved)["game"]) == [1, 3]


def test_a_database_with_one_edit_is_replaced_only_when_asked_and_then_kept(settings, backup):
    change(settings.database, "UPDATE game_character SET bonus = bonus + 1")
    before = contents(settings)

    assert "--replace" in refusal(settings, "restore", backup)
    assert contents(settings) == before

    printed = command(settings, "restore", backup, "--replace")
    assert contents(settings) == contents_of_file(backup)
    [kept] = settings.backups.iterdir()
    assert str(kept) in printed
    assert contents_of_file(kept) == before


def test_a_database_that_a_server_has_open_is_not_replaced(settings, visitor, backup):
    visitor.press("Starta match")
    assert "Stoppa servern" in refusal(settings, "restore", backup, "--replace")
    assert visitor.press("Vi besegrade en varelse").scores == [1, 0]


@pytest.mark.database("postgresql")
def test_a_server_that_lost_its_connections_forgets_what_it_cached(
    settings, app, visitor, postgres, new_site, tmp_path
):
    other = new_site("sqlite", started=True)
    change(other.database, "UPDATE revision SET text = 'Ur säkerhetskopian.'")
    command(other, "backup", tmp_path / "other.sqlite3")
    change(settings.database, "UPDATE revision SET text = 'Från före.'")

    def draw():
        app.state.site.random.seed(1)  # the same revision each time
        visitor.open("/").press("Starta match", "Dra scenario")
        return visitor.scenario

    assert draw() == "Från före."
    postgres.stop()
    postgres.start()
    command(settings, "restore", tmp_path / "other.sqlite3", "--replace")
    assert draw() == "Ur säkerhetskopian."


@pytest.mark.database("postgresql")
def test_a_server_that_connects_in_mid_restore_stops_it(settings, backup):
    change(settings.database, "UPDATE game_character SET bonus = bonus + 1")
    before = contents(settings)
    with closing(Database(settings.database)) as server:

        def connect(statement):
            if statement.startswith("LOCK TABLE"):
                server.engine.connect().close()

        with while_executing(connect):
            assert "Stoppa servern" in refusal(settings, "restore", backup, "--replace")
    assert contents(settings) == before


def test_a_backup_on_a_network_drive_can_be_opened(backup):
    share = PureWindowsPath(f"/{backup}")  # its first folder plays the server
    assert share.drive.startswith(r"\\")
    with closing(sqlite3.connect(read_only_uri(share), uri=True)) as connection:
        assert connection.execute("SELECT count(*) FROM alembic_version").fetchone() == (1,)
    assert read_only_uri(PureWindowsPath(r"C:\50% ?.db")) == "file:///C:/50%25%20%3F.db?mode=ro"


def test_a_restore_that_fails_half_way_changes_nothing(settings, backup):
    change(settings.database, "UPDATE game_character SET bonus = bonus + 1")
    before, deleted = contents(settings), []

    def fail_at_the_revisions(statement):
        if statement == "DELETE FROM revision" and settings.backups.exists():
            deleted.append(any(settings.backups.glob("*.sqlite3")))
        if statement.startswith("INSERT INTO revision") and any(deleted):
            raise UnavailableError("the disk is full")

    with while_executing(fail_at_the_revisions):
        assert "the disk is full" in refusal(settings, "restore", backup, "--replace")
    assert contents(settings) == before


def test_a_database_from_a_newer_release_is_not_replaced(settings, backup):
    change(settings.database, "UPDATE alembic_version SET version_num = '9999'")
    before = contents(settings)
    assert "nyare version" in refusal(settings, "restore", backup, "--replace")
    assert contents(settings) == before


def test_a_backup_from_a_newer_release_is_refused(new_site, backup):
    change(f"sqlite:///{backup}", "UPDATE alembic_version SET version_num = '9999'")
    assert "nyare version" in refusal(new_site("sqlite"), "restore", backup)


def _without_table(name):
    def spoil(file):
        with closing(sqlite3.connect(file)) as connection:
            connection.execute(f"DROP TABLE {name}")

    return spoil


def _with_orphans(file):
    with closing(sqlite3.connect(file)) as connection, connection:
        connection.execute("DELETE FROM scenario_set")


JUNK = {
    "empty": lambda file: file.write_bytes(b""),
    "text": lambda file: file.write_text("scenario;våldstyper\n" * 100),
    "cut short": lambda file: file.write_bytes(file.read_bytes()[:100_000]),
    "overwritten": lambda file: file.write_bytes(
        (whole := file.read_bytes())[:-20_000] + Random(1).randbytes(len(whole[-20_000:]))
    ),
    "another program's": _without_table("alembic_version"),
    "a table short": _without_table("help_contact"),
    "rows short": _with_orphans,
}


@pytest.mark.parametrize("spoil", JUNK.values(), ids=JUNK)
def test_a_file_that_is_no_whole_backup_is_refused(new_site, backup, spoil):
    spoil(backup)
    site = new_site("sqlite")
    assert f"{backup} är ingen hel säkerhetskopia" in refusal(site, "restore", backup)
    assert not site.data_dir.exists()
