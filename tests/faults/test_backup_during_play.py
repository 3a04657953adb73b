from contextlib import closing

import pytest

from app.db import Database
from tests.db.contents import contents
from tests.faults.tables import Room, stored_actions
from tests.helpers.admin import add_admin
from tests.helpers.command import command
from tests.helpers.library import add_set, scenario
from tests.helpers.server import ServerProcess, run_command
from tests.helpers.visitor import Visitor

pytestmark = pytest.mark.process


@pytest.mark.database("sqlite", "postgresql")
def test_a_backup_during_play_gives_the_same_sets_admins_and_matches(settings, new_site, tmp_path):
    with closing(Database(settings.database)) as database:
        add_admin(database)
        add_set(database, [scenario(number) for number in range(30)])
    file, restored = tmp_path / "backup.sqlite3", new_site("sqlite")

    with ServerProcess(settings) as server:
        room = Room(4, server.address, pause=0.1)
        with room.playing():
            room.wait_for_taps(20)
            before = [len(table.acknowledged) for table in room.tables]
            assert run_command(settings, "backup", file).returncode == 0
    assert run_command(restored, "restore", file).returncode == 0

    room.assert_every_tap_is_stored_once(settings)
    original, copy = contents(settings), contents(restored)
    for name in ("scenario_set", "scenario", "revision", "admin_account", "game"):
        assert copy[name] == original[name] != []
    with closing(Database(restored.database)) as database, ServerProcess(restored) as server:
        for table, taps in zip(room.tables, before, strict=True):
            saved = stored_actions(database, table.token)
            assert saved == table.acknowledged[: max(taps, len(saved))]
            assert Visitor(server.address).open(f"/match/{table.token}").status == 200


@pytest.mark.database("sqlite", "postgresql")
def test_a_site_that_has_only_been_started_counts_as_empty(settings, new_site, tmp_path):
    used, file = new_site("sqlite", started=True), tmp_path / "backup.sqlite3"
    with closing(Database(used.database)) as database:
        add_admin(database)
    command(used, "backup", file)
    with ServerProcess(settings) as server:
        Visitor(server.address).open("/").open("/admin")

    command(settings, "restore", file)

    assert contents(settings) == contents(used)
