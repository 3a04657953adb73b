import pytest

from tests.faults.tables import Room
from tests.helpers.server import ServerProcess

pytestmark = pytest.mark.process


@pytest.mark.database("sqlite", "postgresql")
def test_32_tables_lose_no_tap_to_ten_kills(settings):
    with ServerProcess(settings) as server:
        room = Room(32, server.address)
        with room.playing():
            for _kill in range(10):
                room.wait_for_taps(40)
                server.kill()
                server.start()

    room.assert_every_tap_is_stored_once(settings)
    assert sum(table.cut_off for table in room.tables) >= 10
