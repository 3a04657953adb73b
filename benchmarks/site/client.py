"""A bare HTTP client. httpx costs more than the floor does, and would flatter every ratio."""

import asyncio
import gzip
import time
from dataclasses import dataclass
from urllib.parse import urlencode

from app.server.running import KEEP_ALIVE_SECONDS


class RefusedError(Exception):
    pass


@dataclass
class Reply:
    status: int
    headers: dict[str, str]
    text: str
    seconds: float


class Client:
    """One device: a kept-alive connection, asking as htmx does."""

    def __init__(self, port: int, school: int = 0) -> None:
        self.port = port
        self.cookies: dict[str, str] = {}
        self._school = f"X-Forwarded-For: 192.0.2.{school}\r\n"  # limits are counted by address
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None
        self._last_used = 0.0

    async def ask(
        self, path: str, form: dict[str, object] | None = None, htmx: bool = True
    ) -> Reply:
        began = time.perf_counter()
        if began - self._last_used > KEEP_ALIVE_SECONDS - 1:  # the server is about to close it
            self.close()
        self._streams = self._streams or await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self._streams
        body = urlencode(form or {}, doseq=True)
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        own = self._school + ("HX-Request: true\r\n" if htmx else "")
        writer.write(
            f"{'GET' if form is None else 'POST'} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n"
            f"{own}Accept-Encoding: gzip\r\nCookie: {cookies}\r\n"
            "Content-Type: application/x-www-form-urlencoded\r\n"
            f"Content-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        first, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().rstrip().split("\r\n")
        fields = [line.split(": ", 1) for line in lines]
        headers = {name.lower(): value for name, value in fields}
        content = await reader.readexactly(int(headers.get("content-length", 0)))
        self._last_used = time.perf_counter()
        if "content-encoding" in headers:
            content = gzip.decompress(content)
        given = (value.partition(";")[0] for name, value in fields if name == "set-cookie")
        self.cookies.update(cookie.split("=", 1) for cookie in given)
        reply = Reply(int(first.split()[1]), headers, content.decode(), self._last_used - began)
        if reply.status >= 300:
            raise RefusedError(f"{reply.status} from {path}")
        return reply

    def close(self) -> None:
        if self._streams:
            self._streams[1].close()
        self._streams = None
