"""A server process with a scratch data folder."""

import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx

SITE = ("app", "serve", "--host=127.0.0.1", "--port")
FLOOR = ("benchmarks.site.floor",)
_ONE_ADDRESS_PLAYS_ALL = {"BEASTANDER_STARTS_PER_DAY": "1000000"}


@dataclass(frozen=True)
class Server:
    port: int
    pid: int
    folder: Path

    @property
    def megabytes(self) -> float:
        resident = subprocess.check_output(["ps", "-o", "rss=", "-p", str(self.pid)])
        return int(resident) * 1024 / 1_000_000


@contextmanager
def server(command: tuple[str, ...] = SITE) -> Iterator[Server]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    environment = {name: value for name, value in os.environ.items() if "BEASTANDER" not in name}
    # Under the checkout, since a temporary folder may be in memory, where a commit costs nothing.
    with TemporaryDirectory(prefix=".bench-", dir=".") as folder:
        process = subprocess.Popen(
            [sys.executable, "-m", *command, str(port)],
            env=environment | _ONE_ADDRESS_PLAYS_ALL | {"BEASTANDER_DATA_DIR": folder},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        try:
            _wait_for(port)
            yield Server(port, process.pid, Path(folder))
        finally:
            process.terminate()
            process.wait()


def _wait_for(port: int) -> None:
    for _ in range(300):
        try:
            httpx.get(f"http://127.0.0.1:{port}/healthz", timeout=60)
        except httpx.TransportError:
            time.sleep(0.1)
        else:
            return
    raise RuntimeError("the server did not start")
