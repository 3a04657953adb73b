from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import httpx
import pytest

from tests.faults.tables import Room
from tests.helpers.server import ServerProcess, wait_until

pytestmark = pytest.mark.process


@pytest.mark.database("postgresql")
def test_two_servers_of_two_workers_start_at_once_and_share_every_match(new_site, backend):
    settings = new_site(backend)
    servers = [ServerProcess(settings, "--workers=2") for _machine in range(2)]
    with ExitStack() as running, ThreadPoolExecutor(8) as threads:
        list(threads.map(running.enter_context, servers))
        wait_until(lambda: all(s.log.read_text().count("started pid=") == 2 for s in servers))
        room = Room(8, *(server.address for server in servers))

        table = room.tables[0]
        tap = {"data": {"seen": 0, "action": "creature"}, "follow_redirects": True, "timeout": 60}
        copies = [f"{server.address}/match/{table.token}" for server in servers * 4]
        replies = list(threads.map(lambda copy: httpx.post(copy, verify=False, **tap), copies))
        assert all('data-team-score="1"' in reply.text for reply in replies)
        table.page, table.acknowledged = replies[0].text, ["creature"]

        with room.playing():
            room.wait_for_taps(40)

    room.assert_every_tap_is_stored_once(settings)
    assert not any("Traceback" in server.log.read_text() for server in servers)
