"""The app on a loopback port: in a thread of the test, or as a process of its own."""

import asyncio
import os
import socket
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

import httpx
import uvicorn


class FakeClock:
    def __init__(self):
        self.now = datetime(2026, 9, 1, 8, tzinfo=UTC)

    def __call__(self):
        return self.now

    def advance(self, **time):
        self.now += timedelta(**time)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.01)
    return result


class _Server(uvicorn.Server):
    async def main_loop(self):
        while not await self.on_tick(0):
            await asyncio.sleep(0.02)  # a fifth of uvicorn's tick, which every test would wait out


@contextmanager
def serving(app, port=0):
    """Yields the address."""
    config = uvicorn.Config(
        app, port=port, log_config=None, access_log=False, timeout_graceful_shutdown=1
    )
    server = _Server(config)
    thread = threading.Thread(target=server.run, daemon=True)
    thread.start()
    wait_until(lambda: server.started or not thread.is_alive())
    try:
        yield f"http://127.0.0.1:{server.servers[0].sockets[0].getsockname()[1]}"
    finally:
        server.should_exit = True
        thread.join()


def environment(settings):
    ours = {
        f"BEASTANDER_{name.upper()}": str(value)
        for name, value in settings.model_dump(exclude_defaults=True).items()
    }
    others = {name: value for name, value in os.environ.items() if "BEASTANDER" not in name}
    return others | ours | {"PYTHONUTF8": "1"}


COMMAND = (sys.executable, "-m", "app")


def run_command(settings, *arguments, stdin=""):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)],
        env=environment(settings),
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )


class ServerProcess:
    """`beastander serve`, to be killed and started again on the same port."""

    def __init__(self, settings, *arguments, command=COMMAND, cwd=None):
        port = free_port()
        self.address = f"http://127.0.0.1:{port}"
        self.log = settings.data_dir.parent / f"serve-{port}.log"
        self._command = [*command, "serve", "--host=127.0.0.1", f"--port={port}", *arguments]
        self._options = {"env": environment(settings), "cwd": cwd, "stderr": subprocess.STDOUT}

    def start(self):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(self._command, stdout=log, **self._options)
        wait_until(self.is_up, seconds=180)
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_error):
        self.process.terminate()
        self.process.wait()

    def is_up(self):
        assert self.process.poll() is None, self.log.read_text()
        try:
            return httpx.get(f"{self.address}/healthz", verify=False).is_success
        except httpx.TransportError:
            time.sleep(0.1)
            return False
