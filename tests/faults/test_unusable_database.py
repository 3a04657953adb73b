import sqlite3
import sys
from contextlib import closing

import pytest
from sqlalchemy import text

from app.db import Database
from app.settings import Settings
from tests.db.contents import contents
from tests.helpers.command import refusal
from tests.helpers.server import free_port, run_command

pytestmark = pytest.mark.process

SECRET = "hemligt"


@pytest.mark.parametrize(
    "url",
    [
        f"mysql://name:{SECRET}@127.0.0.1/site",
        f"name:{SECRET}",
        f"postgresql://name:{SECRET}/site",
        f"postgresql://name:x@{SECRET}@127.0.0.1/site",
        f"postgresql://name:{SECRET}@127.0.0.1:port/site",
        f"postgresql://name:{SECRET}@127.0.0.1:CLOSED/site",
        f"postgresql://name:{SECRET}@127.0.0.1:CLOSED/site?no_such_option=1",
        f"postgresql://name@127.0.0.1:CLOSED/site?password={SECRET}",
    ],
)
def test_a_bad_address_is_named_without_its_password(tmp_path, url):
    url = url.replace("CLOSED", str(free_port()))
    sentence = refusal(
        Settings.model_construct(data_dir=tmp_path, database_url=url), "sets", "list"
    )
    assert "BEASTANDER_DATABASE_URL" in sentence
    assert SECRET not in sentence


def test_a_wrong_password_is_named_but_not_shown(tmp_path, postgres):
    url = postgres.url("postgres").replace(postgres.password, SECRET)
    sentence = refusal(Settings(data_dir=tmp_path, database_url=url), "sets", "list")
    assert "password authentication failed" in sentence
    assert SECRET not in sentence


def test_without_psycopg_the_extra_is_named(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    url = f"postgresql://name:{SECRET}@127.0.0.1:{free_port()}/site"
    sentence = refusal(Settings(data_dir=tmp_path, database_url=url), "sets", "list")
    assert "beastander[postgresql]" in sentence


@pytest.mark.parametrize(
    "obstacle", ["data", "data/beastander.sqlite3", "data/beastander.sqlite3/x"]
)
def test_an_unusable_data_folder_stops_the_server_with_its_name(tmp_path, obstacle):
    (tmp_path / obstacle).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / obstacle).write_text("An ordinary file, long enough to be no empty database.")
    settings = Settings(data_dir=tmp_path / "data", database_url="")

    result = run_command(settings, "serve", "--host=127.0.0.1", f"--port={free_port()}")

    assert result.returncode == 1
    [sentence] = result.stderr.splitlines()
    assert str(settings.data_dir) in sentence


@pytest.mark.database("sqlite", "postgresql")
def test_a_database_from_a_newer_release_is_refused_untouched(settings):
    with (
        closing(Database(settings.database)) as database,
        database.write_concurrently() as connection,
    ):
        connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
        connection.execute(text("DELETE FROM help_contact"))  # which a start would put back
    before = contents(settings)

    result = run_command(settings, "serve", "--host=127.0.0.1", f"--port={free_port()}")

    assert result.returncode == 1
    [sentence] = result.stderr.splitlines()
    assert "nyare version" in sentence
    assert contents(settings) == before


def test_not_a_byte_of_a_newer_file_changes(settings):
    file = settings.data_dir / "beastander.sqlite3"
    with closing(sqlite3.connect(file, isolation_level=None)) as connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
        connection.execute("PRAGMA journal_mode = DELETE")
    before = file.read_bytes()

    assert "nyare version" in refusal(settings, "sets", "list")
    assert file.read_bytes() == before
    assert list(settings.data_dir.iterdir()) == [file]
