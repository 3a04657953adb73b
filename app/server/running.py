"""Running the application under Uvicorn, in one process or several."""

import gc
import multiprocessing
import os
import signal
import socket
from contextlib import suppress
from functools import partial

import uvicorn
from starlette.types import ASGIApp
from uvicorn.config import STARTUP_FAILURE
from uvicorn.importer import import_from_string
from uvicorn.supervisors import Multiprocess

from app.server.connections import LimitedConnection, allow_many_connections
from app.server.logs import LOGGING

FINISH_SECONDS = 20
KEEP_ALIVE_SECONDS = 30  # well over the time between a tablet's polls


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    # asyncio turns off Nagle's algorithm, 40 ms a reply, only if the protocol is named.
    listener = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    try:
        if os.name == "posix":  # on Windows it would let two servers take one port
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind((host, port))
        listener.listen()
    except OSError:
        listener.close()
        raise
    return listener


def run(listener: socket.socket, workers: int, factory: str = "app.server:create_app") -> bool:
    """Serve until told to stop, and finish the requests under way. False if it never started."""
    allow_many_connections()
    config = uvicorn.Config(
        partial(_start_worker, factory),
        factory=True,
        workers=workers,
        # Windows' default loop stops listening for good after one failed accept (CPython 93821).
        loop="asyncio:SelectorEventLoop",
        http=LimitedConnection,
        ws="none",
        proxy_headers=False,  # Uvicorn would trust loopback; our middleware follows the setting
        server_header=False,
        log_config=LOGGING,
        log_level="warning",
        access_log=False,  # the addresses of matches are secret
        timeout_keep_alive=KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=FINISH_SECONDS,
        timeout_worker_healthcheck=60,  # a busy machine is slow to start a worker
        callback_notify=_stop_if_orphaned,
        timeout_notify=1,
    )
    if workers > 1:
        supervisor = Multiprocess(config, sockets=[listener])
        supervisor.run()
        return all(worker.exitcode != STARTUP_FAILURE for worker in supervisor.processes)
    # Uvicorn raises the signal again when it has finished, and being stopped is no failure.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])
    return True


def _start_worker(factory: str) -> ASGIApp:
    """Without these, Python's full collections of garbage stall every table at once."""
    app: ASGIApp = import_from_string(factory)()
    gc.freeze()  # leaves the imported code out of every collection
    gc.set_threshold(10_000)
    return app


async def _stop_if_orphaned() -> None:
    """A worker that outlived a killed supervisor would keep the port from the next start."""
    if (supervisor := multiprocessing.parent_process()) and not supervisor.is_alive():
        signal.raise_signal(signal.SIGTERM)
