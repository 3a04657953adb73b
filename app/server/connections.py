"""How many connections there may be, how slow, and how long their headers."""

import sys
from asyncio import Transport
from contextlib import suppress

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

STEP_TIMEOUT_SECONDS = 60.0
MAX_HEAD = 64 * 1024
OPEN_FILES = 10_000
# On Windows, select() takes 512 sockets, and one more would stop the event loop.
MAX_CONNECTIONS = 500 if sys.platform == "win32" else sys.maxsize


def allow_many_connections() -> None:
    """Each tablet keeps one open, and a process usually starts with room for 256 or 1,024."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
        if 0 <= soft < wanted:
            with suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


class LimitedConnection(HttpToolsProtocol):
    """Each step has a time limit: the headers, the body and its answer, and reading the answer.

    Uvicorn limits none of them, nor the size of the headers.
    """

    _head_size: int | None = 0  # None while a body is arriving

    def connection_made(self, transport: Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._start_step()
        self._watch()
        if len(self.connections) > MAX_CONNECTIONS:
            transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        if self._head_size is not None:
            self._head_size += len(data)
        super().data_received(data)
        if (self._head_size or 0) > MAX_HEAD and not self.transport.is_closing():
            self.send_400_response("The request's headers are too large.")

    def on_headers_complete(self) -> None:
        fields = sum(len(name) + len(": ") + len(value) for name, value in self.headers)
        if len(self.url) + fields > MAX_HEAD:  # they came whole, in one piece
            raise ValueError("the headers are too large")  # Uvicorn answers 400
        self._head_size = None
        self._start_step()
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        self._head_size = 0
        super().on_message_complete()

    def on_response_complete(self) -> None:
        self._start_step()
        super().on_response_complete()

    def _start_step(self) -> None:
        self._give_up_at = self.loop.time() + STEP_TIMEOUT_SECONDS  # cheaper than a timer per step

    def _watch(self) -> None:
        if self.loop.time() < self._give_up_at:
            self._timer = self.loop.call_at(self._give_up_at, self._watch)
        else:
            self.transport.abort()
