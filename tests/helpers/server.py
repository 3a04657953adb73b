"""The app on a loopback port: in a thread of the test, or as a process of its own."""

import asyncio
import multiprocessing
import os
import re
import socket
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

import httpx
import uvicorn

from app.__main__ import run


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

    async def shutdown(self, sockets=None):
        """Uvicorn gives its connections a tenth of a second, even when it has none."""
        if self.server_state.connections or self.server_state.tasks:
            return await super().shutdown(sockets)
        self.servers[0].close()
        return await self.lifespan.shutdown()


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


# Importing is most of a start, so it is done once, in a process that the servers are forked from.
_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload([__name__])


def _run_forked(arguments, env, log):
    os.environ.clear()
    os.environ.update(env)
    with log.open("a") as file:
        for stream in (sys.stdout, sys.stderr):
            os.dup2(file.fileno(), stream.fileno())
    sys.argv[1:] = arguments
    run()


class _Forked:
    """The command in a forked process, with what the tests use of `Popen`."""

    def __init__(self, arguments, env, log):
        self._process = _FORKS.Process(target=_run_forked, args=(arguments, env, log))
        self._process.start()
        self.pid, self.kill = self._process.pid, self._process.kill
        self.terminate = self._process.terminate

    def send_signal(self, signal):
        os.kill(self.pid, signal)

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired(COMMAND, timeout)
        return self.poll()


class ServerProcess:
    """`beastander serve`, to be killed and started again on the same port.

    Given a `command` or several workers, it is started from scratch and not forked.
    """

    def __init__(self, settings, *arguments, command=None, cwd=None):
        port = free_port()
        self.address = f"http://127.0.0.1:{port}"
        self.log = settings.data_dir.parent / f"serve-{port}.log"
        self._arguments = ["serve", "--host=127.0.0.1", f"--port={port}", *arguments]
        if any(re.fullmatch(r"--workers=(?!1$)\d+", argument) for argument in arguments):
            command = command or COMMAND
        self._command, self._env, self._cwd = command, environment(settings), cwd

    def start(self):
        with self.log.open("a") as log:
            if self._command:
                options = {"env": self._env, "cwd": self._cwd, "stdout": log, "stderr": log}
                self.process = subprocess.Popen([*self._command, *self._arguments], **options)
            else:
                self.process = _Forked(self._arguments, self._env, self.log)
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
