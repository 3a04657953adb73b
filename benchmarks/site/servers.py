"""Server processes on loopback, with scratch databases."""

import multiprocessing
import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

import httpx

from app.db import Database
from app.paths import CHECKOUT
from app.settings import Settings
from tests.helpers.admin import login_token
from tests.helpers.postgres import Postgres, find_programs
from tests.helpers.server import environment, free_port

SITE = ("app", "serve", "--host=127.0.0.1")
FLOOR = ("benchmarks.site.floor",)
DATABASES = ("SQLite", "PostgreSQL")


@dataclass(frozen=True)
class Storage:
    settings: Settings
    postgres: Postgres | None = None

    @property
    def cpu_seconds(self) -> float:
        return _cpu_seconds(self.postgres.process.pid) if self.postgres else 0

    def admin_token(self) -> str:
        with closing(Database(self.settings.database)) as database:
            return login_token(database, datetime.now(UTC))


@dataclass(frozen=True)
class Server:
    port: int
    pid: int
    storage: Storage

    @property
    def megabytes(self) -> float:
        resident = subprocess.check_output(["ps", "-o", "rss=", "-p", str(self.pid)])
        return int(resident) * 1024 / 1_000_000

    @property
    def cpu_seconds(self) -> float:
        return _cpu_seconds(self.pid)


@contextmanager
def storage(database: str = "SQLite", round_trip: float = 0) -> Iterator[Storage]:
    """`round_trip` is the seconds added to each exchange with PostgreSQL."""
    with ExitStack() as stack:
        # Under the checkout: a temporary folder may be in memory, where a commit costs nothing.
        folder = stack.enter_context(TemporaryDirectory(prefix=".bench-", dir="."))
        postgres, url = None, ""
        if database == "PostgreSQL":
            postgres = stack.enter_context(Postgres(find_programs(), durable=True))
            url = postgres.create_database()
            if round_trip:
                port = stack.enter_context(_delaying_proxy(postgres.port, round_trip))
                url = url.replace(f":{postgres.port}/", f":{port}/")
        limits = {"starts_per_day": 1_000_000, "trusted_proxies": "127.0.0.1"}
        yield Storage(Settings(data_dir=folder, database_url=url, **limits), postgres)


@contextmanager
def server(
    on: Storage | str = "SQLite",
    command: tuple[str, ...] = SITE,
    workers: int = 1,
) -> Iterator[Server]:
    with ExitStack() as stack:
        stored = stack.enter_context(storage(on)) if isinstance(on, str) else on
        port = free_port()
        process = subprocess.Popen(
            [sys.executable, "-m", *command, f"--workers={workers}", "--port", str(port)],
            env=environment(stored.settings),
            cwd=CHECKOUT,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        stack.callback(process.wait)
        stack.callback(process.terminate)
        _wait_for(process, port)
        yield Server(port, process.pid, stored)


def _wait_for(process: subprocess.Popen[bytes], port: int) -> None:
    while process.poll() is None:
        with suppress(httpx.ConnectError):
            httpx.get(f"http://127.0.0.1:{port}/healthz", timeout=300, verify=False)
            return
        time.sleep(0.1)
    raise RuntimeError("the server did not start")


def _cpu_seconds(pid: int) -> float:
    """Of the process and its children. Linux only."""
    ticks = 0
    for file in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            fields = file.read_text().rpartition(")")[2].split()
            if str(pid) in (file.parent.name, fields[1]):
                ticks += sum(map(int, fields[11:15]))
    return ticks / os.sysconf("SC_CLK_TCK")


@contextmanager
def _delaying_proxy(port: int, seconds: float) -> Iterator[int]:
    """Yields its own port. It is a process, so that it does not wait for the busy client."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        proxy = multiprocessing.Process(target=_relay, args=(listener, port, seconds), daemon=True)
        proxy.start()
        try:
            yield listener.getsockname()[1]
        finally:
            proxy.terminate()
            proxy.join()


def _relay(listener: socket.socket, port: int, seconds: float) -> None:
    def copy(source: socket.socket, target: socket.socket, delay: float) -> None:
        target.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        with suppress(OSError):
            while data := source.recv(1 << 20):
                time.sleep(delay)
                target.sendall(data)
            target.shutdown(socket.SHUT_WR)

    while True:
        near, far = listener.accept()[0], socket.create_connection(("127.0.0.1", port))
        Thread(target=copy, args=(near, far, seconds), daemon=True).start()
        Thread(target=copy, args=(far, near, 0), daemon=True).start()
