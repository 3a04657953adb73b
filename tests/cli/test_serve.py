import gzip
import re
import signal
import socket
import sqlite3
from contextlib import closing
from http.client import HTTPConnection
from subprocess import TimeoutExpired, check_output

import pytest

from app.web.network import network_addresses
from tests.helpers import command
from tests.helpers.server import (
    COMMAND,
    ServerProcess,
    environment,
    free_port,
    run_command,
    wait_until,
)
from tests.helpers.visitor import Visitor

pytestmark = pytest.mark.process

LOG_LINE = re.compile(r"^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ (.*)$", re.MULTILINE)


def refusal(settings, *arguments):
    """The one line with which the start stopped."""
    result = run_command(settings, "serve", "--host=127.0.0.1", f"--port={free_port()}", *arguments)
    assert (result.returncode, result.stdout) == (1, "")
    [line] = result.stderr.splitlines()
    return line


def test_a_taken_port_stops_the_start_before_the_database_is_touched(new_site):
    settings = new_site("sqlite")
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        assert f"Port {port} är upptagen" in refusal(settings, f"--port={port}")
    assert not settings.data_dir.exists()


def test_an_address_that_is_not_this_machines_stops_the_start(settings):
    assert "har inte adressen 192.0.2.1" in refusal(settings, "--host=192.0.2.1")


def test_a_bad_setting_stops_the_start(settings):
    assert "BEASTANDER_BASE_URL" in refusal(settings.model_copy(update={"base_url": "skolan"}))


def test_a_data_folder_that_cannot_be_made_stops_the_start(settings, tmp_path):
    (tmp_path / "fil").touch()
    assert "fil" in refusal(settings.model_copy(update={"data_dir": tmp_path / "fil" / "data"}))


def test_a_database_that_does_not_answer_stops_the_start(settings):
    url = f"postgresql://jag:hemligt@127.0.0.1:{free_port()}/beastander"
    line = refusal(settings.model_copy(update={"database_url": url}))
    assert "Databasen" in line
    assert "hemligt" not in line


def test_the_log_names_each_requests_route_and_nothing_that_was_sent(settings):
    with ServerProcess(settings.model_copy(update={"log_requests": True})) as server:
        visitor = Visitor(server.address).open("/?q=hemlig")
        token = visitor.press("Starta match").response.url.path.rpartition("/")[2]
        visitor.http.post(visitor.response.url, data={"action": "hemlig"})
        visitor.open("/hemlig")
    log = server.log.read_text("utf-8")
    events = [re.sub(r" (ms|pid)=\d+", "", event) for event in LOG_LINE.findall(log)]
    assert [event for event in events if "health" not in event] == [
        "INFO started",
        "INFO answered method=GET route=home status=200",
        "INFO answered method=POST route=start status=303",
        "INFO answered method=GET route=show_match status=200",
        "INFO answered method=POST route=tap status=400",
        "INFO answered method=GET route=- status=404",
        "INFO stopped",
    ]
    assert token not in log
    assert "hemlig" not in log


def test_the_start_says_where_the_site_and_its_data_are_and_that_a_setting_is_misspelt(settings):
    with ServerProcess(settings, command=("env", "BEASTANDER_DATADIR=x", *COMMAND)) as server:
        printed = server.log.read_text("utf-8")
    assert printed.startswith(f"Öppna Beastander: {server.address}\n")
    assert f"Allt sparas i {settings.data_dir / 'beastander.sqlite3'}\n" in printed
    assert "WARNING ignored unknown_setting=BEASTANDER_DATADIR\n" in printed


@pytest.mark.database("sqlite", "postgresql")
@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
def test_being_stopped_finishes_the_tap_that_is_under_way(settings, backend, stop):
    workers = 2 if backend == "postgresql" else 1
    with ServerProcess(settings, f"--workers={workers}") as server:
        wait_until(lambda: server.log.read_text("utf-8").count("started") == workers)
        visitor = Visitor(server.address).open("/").press("Starta match")
        tap = visitor.request_for("Vi besegrade en varelse", headers={"HX-Request": "true"})
        with closing(HTTPConnection(tap.url.host, tap.url.port, timeout=60)) as connection:
            connection.request(
                "POST", tap.url.path, None, {**tap.headers, "Expect": "100-continue"}
            )
            connection.sock.recv(1, socket.MSG_PEEK)  # the server is waiting for the form

            server.process.send_signal(stop)
            with pytest.raises(TimeoutExpired):
                server.process.wait(1.5)
            connection.send(tap.read())
            assert b'data-team-score="1"' in gzip.decompress(connection.getresponse().read())
        assert server.process.wait(60) == 0
    printed = server.log.read_text("utf-8")
    assert printed.count("INFO stopped") == workers


def test_several_workers_are_refused_on_an_sqlite_that_can_lose_a_move(settings, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 51, 2))
    assert "tappa ett drag" in command.refusal(settings, "serve", "--host=127.0.0.1", "--workers=2")


def test_no_other_user_of_the_machine_can_read_the_database(new_site):
    settings = new_site("sqlite")
    settings.data_dir.mkdir(mode=0o755)
    for _start in ("the first", "with a file that everyone can read"):
        with ServerProcess(settings):
            files = list(settings.data_dir.glob("beastander.sqlite3*"))
            assert [file.stat().st_mode & 0o777 for file in files] == [0o600] * 3
        (settings.data_dir / "beastander.sqlite3").chmod(0o644)


@pytest.mark.database("postgresql")
def test_workers_do_not_keep_the_port_when_their_supervisor_is_killed(settings):
    with ServerProcess(settings, "--workers=2") as server:
        server.kill()
        wait_until(lambda: server.log.read_text("utf-8").count("INFO stopped") == 2)
        assert server.start().process.poll() is None


def invitation(settings):
    """What a server that listens on the network prints, and shows a teacher at its own keyboard."""
    with ServerProcess(settings, "--host=0.0.0.0") as server:
        lesson = Visitor(server.address).open("/lektion").press("Starta en lektion")
    return server.log.read_text("utf-8"), lesson


def test_a_laptop_invites_tablets_to_its_address_on_the_network(settings):
    printed, lesson = invitation(settings)
    if addresses := network_addresses():
        address = addresses[0].host
        assert f"På en surfplatta i samma nätverk: http://{address}:" in printed
        assert address in lesson.text
    else:
        assert "Anslut datorn" in printed


def test_a_container_does_not_invite_tablets_to_its_own_address(settings):
    printed, lesson = invitation(settings.model_copy(update={"in_container": True}))
    assert "Ange BEASTANDER_BASE_URL" in printed
    assert "Surfplattorna når inte den här adressen" in lesson.text


def test_output_to_a_file_keeps_letters_that_the_systems_code_page_lacks(settings, tmp_path):
    file = tmp_path / "set.csv"
    file.write_text("scenario;våldstyper\nNågon skickar 🤡 till en elev.;psykiskt\n", "utf-8")
    windows = environment(settings) | {"PYTHONIOENCODING": "cp1252"}
    assert "🤡" in check_output([*COMMAND, "sets", "check", file], env=windows, encoding="utf-8")
