import json
import lzma
from contextlib import closing
from importlib.metadata import version
from random import Random

import pytest

from app.db import Database, formats, migrate
from app.db.backup import replace_rows
from app.server import create_app
from tests.db.contents import contents, contents_of_file
from tests.db.record_release import (
    OWN_PLAN,
    OWN_SCENARIO,
    PLACE,
    RELEASED,
    SITE_NAME,
    SOMALI,
    log_in,
    standing,
)
from tests.editor.pages import open_entry, uploads
from tests.helpers.command import command
from tests.helpers.server import FakeClock, serving
from tests.helpers.visitor import Visitor


@pytest.fixture(params=sorted(path.stem for path in RELEASED.glob("*.json")))
def release(request):
    return request.param


@pytest.fixture
def backup(release, tmp_path):
    file = tmp_path / "released.sqlite3"
    file.write_bytes(lzma.decompress((RELEASED / f"{release}.sqlite3.xz").read_bytes()))
    return file


def assert_opens_whole(settings, release, backup):
    recorded, now = contents_of_file(backup), contents(settings)
    del recorded["alembic_version"]
    for name, rows in recorded.items():
        kept = [{column: row[column] for column in rows[0]} for row in now[name] if rows]
        assert sorted(kept, key=repr) == rows, name

    games = json.loads((RELEASED / f"{release}.json").read_text())
    assert len(games) == len(recorded["game"])
    with serving(create_app(settings, FakeClock(), Random(1))) as address:
        visitor = Visitor(address)
        assert {path: standing(visitor.open(path)) for path in games} == games
        assert "Vintern" in log_in(visitor).open("/admin/set").text
        if release != "1.0.0":
            assert any("board" in game for game in games.values())
            assert_shows_what_came_in_1_1(visitor, recorded)
        if release not in ("1.0.0", "1.1.0"):
            assert_shows_what_came_in_1_2(visitor, recorded)


def assert_shows_what_came_in_1_2(admin, recorded):
    assert uploads(open_entry(admin, PLACE))
    [school_class] = recorded["school_class"]
    admin.open(f"/larare/{school_class['key']}")
    assert (OWN_PLAN in admin.text, admin.field("rykten").has_attr("checked")) == (True, True)
    assert OWN_SCENARIO in admin.press("Ändra Skorna").text


def assert_shows_what_came_in_1_1(admin, recorded):
    admin.follow("Vintern").follow("Översättningar")
    admin.open(f"{admin.response.url}?language=so").follow("Mössan")
    assert SOMALI in admin.text
    assert SITE_NAME in admin.open("/").page.title.text
    pictures = uploads(admin) + uploads(open_entry(admin, "Stoppis"))
    assert len({admin.http.get(address).raise_for_status().content for address in pictures}) == 2
    [school_class] = recorded["school_class"]
    assert "5A" in admin.open(f"/larare/{school_class['key']}").heading
    assert admin.follow("Terminens sammanfattning").status == 200


def test_this_release_is_recorded():
    assert (RELEASED / f"{version('beastander')}.json").exists(), "run: make release-fixture"


def test_an_upgraded_site_gets_all_that_is_shipped_today(backup, new_site):
    def shipped(settings):
        with serving(create_app(settings, FakeClock(), Random(1))) as address:
            visitor = Visitor(address)
            pages = ("/hjalp", "/snabbrunda", "/lektionsplaner")
            return [sorted(visitor.open(page).page.main.stripped_strings) for page in pages]

    upgraded = new_site("sqlite")
    command(upgraded, "restore", backup)
    assert shipped(upgraded) == shipped(new_site("sqlite"))


def test_a_released_backup_is_restored_whole(release, backup, new_site, backend):
    settings = new_site(backend)
    command(settings, "restore", backup)
    assert_opens_whole(settings, release, backup)


def test_a_released_database_is_upgraded_whole(release, backup, new_site, backend):
    settings = new_site(backend)
    with (
        closing(Database(f"sqlite:///{backup}")) as released,
        closing(Database(settings.database)) as database,
    ):
        with released.engine.connect() as source, database.write_concurrently() as target:
            formats.upgrade(target, formats.format_of(source))
            replace_rows(source, target)
        migrate(database)
    assert_opens_whole(settings, release, backup)
