import pytest

from tests.faults.outages import assert_asked_to_try_again, full_disk, health, locked
from tests.faults.tables import Room
from tests.helpers.server import ServerProcess, wait_until
from tests.helpers.visitor import Visitor

pytestmark = pytest.mark.process

CREATURE = "Vi besegrade en varelse"


@pytest.fixture
def server(settings):
    with ServerProcess(settings) as server:
        yield server


@pytest.fixture
def table(server):
    table = Visitor(server.address).open("/").press("Starta match")
    yield table
    table.http.close()


def assert_the_tap_now_counts_once(table):
    assert health(table) == 200
    again = table.request_for("Försök igen")
    for _double_tap in range(2):
        assert table.show(table.http.send(again)).scores == [1, 0]


@pytest.mark.parametrize("room_left", [0, 6000], ids=["no room", "room for half a tap"])
def test_a_tap_waits_out_a_full_disk(settings, server, table, room_left):
    match = table.response.url
    used = (settings.data_dir / "beastander.sqlite3-wal").stat().st_size
    with full_disk(server.process, used + room_left):
        assert_asked_to_try_again(table.press(CREATURE))
        assert_asked_to_try_again(table.press("Försök igen"))
        assert health(table) == 503
        assert table.http.get(match).status_code == 200
    assert_the_tap_now_counts_once(table)


def test_the_health_check_finds_a_full_disk_before_any_tap_does(settings, server, table):
    used = (settings.data_dir / "beastander.sqlite3-wal").stat().st_size
    with full_disk(server.process, used):
        wait_until(lambda: health(table) == 503, seconds=20)
    assert health(table) == 200


@pytest.mark.database("sqlite", "postgresql")
def test_a_tap_waits_out_a_locked_database(settings, server, table):
    match = table.response.url
    with locked(settings):
        assert health(table) == 503
        assert_asked_to_try_again(table.press(CREATURE))
        assert table.http.get(match).status_code == 200
    error_id = table.page.select_one("[data-error-id]")["data-error-id"]
    assert_the_tap_now_counts_once(table)

    [line] = [line for line in server.log.read_text().splitlines() if error_id in line]
    assert "lock" in line
    assert match.path not in server.log.read_text()


@pytest.mark.database("postgresql")
def test_a_tap_waits_out_a_restart_of_postgresql(postgres, server, table):
    with postgres.stopped():
        assert_asked_to_try_again(table.press(CREATURE))
        assert health(table) == 503
    assert_the_tap_now_counts_once(table)

    with postgres.stopped():
        pass
    assert table.press("Nästa lags tur").status == 200, "a restart between taps is not noticed"
    assert postgres.password not in server.log.read_text()


@pytest.mark.database("postgresql")
def test_tables_play_through_restarts_of_postgresql(settings, postgres, server):
    room = Room(8, server.address)
    with room.playing():
        for _restart in range(3):
            room.wait_for_taps(20)
            with postgres.stopped():
                pass
    room.assert_every_tap_is_stored_once(settings)
