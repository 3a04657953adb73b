import resource
import stat
import subprocess

import pytest
from sqlalchemy import text

from tests.db.contents import contents, contents_of_file, while_executing
from tests.helpers.command import command, refusal
from tests.helpers.server import COMMAND, ServerProcess, environment


@pytest.fixture
def file(tmp_path):
    (tmp_path / "backups").mkdir()
    return tmp_path / "backups" / "måndag? 100%.sqlite3"


def test_a_backup_is_one_private_file_with_every_row(settings, admin, file):
    admin.open("/").press("Starta match", "Vi besegrade en varelse")

    assert "spel: 1" in command(settings, "backup", file)

    assert list(file.parent.iterdir()) == [file]
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert contents_of_file(file) == contents(settings)


@pytest.mark.database("sqlite")
def test_a_file_is_overwritten_only_when_asked(settings, file):
    file.write_text("dear to someone")

    assert "--replace" in refusal(settings, "backup", file)
    assert file.read_text() == "dear to someone"

    command(settings, "backup", file, "--replace")
    assert contents_of_file(file) == contents(settings)


@pytest.mark.database("sqlite")
def test_the_database_is_never_overwritten_by_its_own_backup(settings):
    own = settings.data_dir / "beastander.sqlite3"
    assert "själva databasen" in refusal(settings, "backup", own, "--replace")


@pytest.mark.database("sqlite")
def test_a_missing_folder_is_named(settings, tmp_path):
    assert str(tmp_path / "gone") in refusal(settings, "backup", tmp_path / "gone" / "b.sqlite3")


def test_a_backup_that_runs_out_of_room_leaves_the_old_one(settings, file):
    file.write_text("last week's")

    result = subprocess.run(
        [*COMMAND, "backup", file, "--replace"],
        env=environment(settings),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000)),
        capture_output=True,
        encoding="utf-8",
    )

    assert result.returncode == 1
    [sentence] = result.stderr.splitlines()
    assert "kunde inte sparas" in sentence
    assert list(file.parent.iterdir()) == [file]
    assert file.read_text() == "last week's"


@pytest.mark.database("postgresql")
def test_a_backup_holds_one_instant_though_play_goes_on_between_its_tables(settings, visitor, file):
    visitor.press("Starta match", "Vi besegrade en varelse")
    before = contents(settings)

    def play_meanwhile(statement):
        if statement.startswith("INSERT INTO game ") and "Nästa lags tur" in visitor.buttons:
            visitor.press("Nästa lags tur").open("/").press("Starta match", "Dra scenario")

    with while_executing(play_meanwhile):
        command(settings, "backup", file)

    assert contents_of_file(file) == before != contents(settings)


@pytest.mark.database("postgresql")
def test_tables_of_other_programs_are_left_out(settings, database, file):
    with database.write_concurrently() as connection:
        connection.execute(text("CREATE TABLE timetable (id integer)"))
    command(settings, "backup", file)
    assert set(contents(settings)) - set(contents_of_file(file)) == {"timetable"}


@pytest.mark.database("sqlite", "postgresql")
def test_a_backup_with_the_wrong_settings_fails_and_leaves_the_old_one(new_site, backend, file):
    file.write_text("last night's")
    never_started = new_site(backend)
    for _night in range(2):
        assert "BEASTANDER_DATA_DIR" in refusal(never_started, "backup", file, "--replace")
    assert file.read_text() == "last night's"


@pytest.mark.database("postgresql")
def test_no_command_takes_the_sqlite_file_that_a_move_left_for_the_site(settings, new_site, file):
    old = new_site("sqlite", started=True)
    with ServerProcess(settings.model_copy(update={"data_dir": old.data_dir})):
        for arguments in (("backup", file), ("sets", "list")):
            assert "BEASTANDER_DATABASE_URL" in refusal(old, *arguments)
    assert not file.exists()

    command(settings, "backup", file)
    command(old, "restore", file, "--replace")
    with ServerProcess(old):  # it has moved back
        command(old, "backup", file, "--replace")


@pytest.mark.database("sqlite")
def test_a_backup_with_the_wrong_folder_does_not_create_it(new_site, backend, file):
    settings = new_site(backend)
    refusal(settings, "backup", file)
    assert not settings.data_dir.exists()
