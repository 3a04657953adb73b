import socket
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection
from time import sleep

import pytest

from app.server.connections import MAX_HEAD
from app.settings import Settings
from tests.helpers.server import COMMAND, ServerProcess, wait_until

pytestmark = pytest.mark.process

TIMEOUT_SECONDS = 2
IMPATIENT = f"""from app.cli import main
from app.server import connections
connections.STEP_TIMEOUT_SECONDS = {TIMEOUT_SECONDS}
main()"""
FORM = b"POST / HTTP/1.1\r\nHost: x\r\nContent-Type: application/x-www-form-urlencoded\r\n"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    settings = Settings(data_dir=tmp_path_factory.mktemp("impatient") / "data", database_url="")
    with ServerProcess(settings, command=(COMMAND[0], "-c", IMPATIENT)) as server:
        yield server


def connect(server):
    return socket.create_connection(("127.0.0.1", int(server.address.rpartition(":")[2])), 30)


def is_dropped(connection, dribble):
    """Whether the server hangs up within half a minute, while this is sent again and again."""
    connection.settimeout(0.05)
    for _try in range(600):
        try:
            connection.sendall(dribble)
            if connection.recv(65536) == b"":
                return True
        except TimeoutError:
            continue
        except ConnectionError:
            return True
    return False


@pytest.mark.parametrize(
    ("start", "dribble"),
    [
        (b"", b""),
        (b"GET / HTTP/1.1\r\nCookie: ", b"x"),
        (FORM + b"Content-Length: 9999\r\n\r\n", b"x"),
        (FORM + b"Content-Length: 999999999\r\n\r\n", b"x"),
    ],
    ids=["silent", "slow headers", "slow body", "slow body after its refusal"],
)
def test_a_connection_that_never_gets_to_the_point_is_dropped(server, start, dribble):
    with connect(server) as connection:
        connection.sendall(start)
        assert is_dropped(connection, dribble)
    assert "ERROR" not in server.log.read_text()


def test_a_connection_that_is_in_use_outlives_the_limit(server):
    with closing(HTTPConnection(server.address.removeprefix("http://"))) as connection:
        for _request in range(15):
            connection.request("GET", "/healthz")
            assert connection.getresponse().read() == b"ok"
            sleep(TIMEOUT_SECONDS / 10)


def test_headers_without_end_are_refused(server):
    with connect(server) as connection:
        with suppress(ConnectionError):
            connection.sendall(b"GET / HTTP/1.1\r\nCookie: ".ljust(MAX_HEAD + 1, b"x"))
        assert connection.recv(12) == b"HTTP/1.1 400"


def test_more_tablets_stay_connected_than_the_shell_allowed_files(tmp_path):
    settings = Settings(data_dir=tmp_path / "data", database_url="")
    few_files = ("sh", "-c", 'ulimit -S -n 64 && exec "$@"', "sh", *COMMAND)
    with ServerProcess(settings, command=few_files) as server, ExitStack() as tablets:
        for _tablet in range(200):
            connection = tablets.enter_context(connect(server))
            connection.sendall(b"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n")
            assert connection.recv(12) == b"HTTP/1.1 200"


@pytest.mark.parametrize(("size", "status"), [(60_000, b"200"), (70_000, b"400")])
def test_headers_that_arrive_whole_keep_to_the_same_limit(server, size, status):
    with connect(server) as connection:
        connection.sendall(b"GET /healthz HTTP/1.1\r\nHost: x\r\nX: %s\r\n\r\n" % (b"x" * size))
        assert connection.recv(12) == b"HTTP/1.1 " + status


# Uvicorn's choice of loop is Windows', whose own loop this machine lacks.
AS_ON_WINDOWS = """import asyncio, socket, types
from uvicorn.loops import asyncio as loops
from app.cli import main
from app.server import connections
loops.sys = types.SimpleNamespace(platform="win32")
connections.MAX_CONNECTIONS = 5
accept, failures = socket.socket.accept, [OSError(64, "The network name is no longer available")]
def fail_once(listener):
    if failures:
        raise failures.pop()
    return accept(listener)
socket.socket.accept = fail_once
main()"""


def test_neither_a_failed_accept_nor_too_many_connections_stop_the_server(settings):
    def answers(connection):
        with suppress(ConnectionError):
            connection.sendall(b"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n")
            return connection.recv(12) == b"HTTP/1.1 200"

    with ServerProcess(settings, command=(COMMAND[0], "-c", AS_ON_WINDOWS)) as server:
        assert "no longer available" in server.log.read_text()
        with ExitStack() as tablets:
            served = [answers(tablets.enter_context(connect(server))) for _tablet in range(8)]
        assert served[0]
        assert not served[-1]
        wait_until(server.is_up)
