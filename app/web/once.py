"""Every form counts once: a second press or a retry gets the first one's reply.

The macro `post_form` gives a form a random `once` field. The first request with that field and
those values claims a row and leaves its reply there, so any worker can answer a copy. A request
without the field is passed straight on.

The route's own transaction marks the row as saved. So if the server dies, a copy can tell that
nothing was stored, and take the claim over.
"""

import asyncio
import re
import zlib
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from hashlib import sha256
from http.cookies import SimpleCookie
from typing import Any

from fastapi import Request, Response
from nacl.secret import SecretBox
from pydantic import BaseModel
from sqlalchemy import Connection, Row, bindparam, delete, func, insert, or_, select, update
from sqlalchemy.exc import IntegrityError
from sqlalchemy.exc import TimeoutError as NoFreeConnectionError
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.clock import Clock
from app.db import UnavailableError
from app.db.database import with_each_write
from app.db.tables.server import Submission
from app.i18n import _
from app.web.problems import ProblemError
from app.web.visit import PageVisit

KEEP = timedelta(minutes=15)
MOST_KEPT = 5000  # so that made-up forms cannot fill the disk
_TAKEN_OVER_AFTER = timedelta(seconds=4)  # if nothing is saved by then
_REPLY_LOST_AFTER = timedelta(minutes=1)
_WAIT_SECONDS = 6  # a tablet gives up after 8
_LOOK_EVERY = 0.1

_ROWS = Submission.core()
_READ = select(_ROWS).where(
    _ROWS.c.key == bindparam("key"), _ROWS.c.received_at > bindparam("cutoff")
)
_CLAIM = insert(_ROWS).returning(_ROWS.c.id)
_THIS_ROW = _ROWS.c.id == bindparam("row")
_UPDATE, _RELEASE = update(_ROWS).where(_THIS_ROW), delete(_ROWS).where(_THIS_ROW)
_RELEASE_UNSAVED = _RELEASE.where(~_ROWS.c.saved, _ROWS.c.reply.is_(None))
_IS_OLD = or_(
    _ROWS.c.received_at <= bindparam("cutoff"),
    _ROWS.c.id <= select(func.max(_ROWS.c.id)).scalar_subquery() - bindparam("most"),
)
_FORGET = delete(_ROWS).where(
    _ROWS.c.id.in_(select(_ROWS.c.id).where(_IS_OLD).with_for_update(skip_locked=True))
)
_OUTAGES = (UnavailableError, NoFreeConnectionError)
_FIELD = re.compile(rb'once(=|"\r\n\r\n)[\w-]{16}')  # in a plain form, or beside a file


class _Reply(BaseModel, ser_json_bytes="base64", val_json_bytes="base64"):
    cookies: dict[str, str]  # that the request came with
    status: int = 500
    headers: list[tuple[bytes, bytes]] = []
    body: bytes = b""

    async def record(self, message: Message) -> None:
        if message["type"] == "http.response.start":
            self.status, self.headers = message["status"], message["headers"]
        else:
            self.body += message.get("body", b"")

    async def send_to(self, send: Send) -> None:
        await send({"type": "http.response.start", "status": self.status, "headers": self.headers})
        await send({"type": "http.response.body", "body": self.body})

    def is_for(self, request: Request, key_cookies: Collection[str]) -> bool:
        """Whether this request may be given the stored reply: its access cookies must be unchanged.

        Otherwise Back and a reload after a logout would log the device in again.
        """
        given = SimpleCookie()
        for header, value in self.headers:
            if header == b"set-cookie":
                given.load(value.decode("latin-1"))
        after = self.cookies | {name: cookie.value for name, cookie in given.items()}
        return all(
            _keys(request.cookies, name) in (_keys(self.cookies, name), _keys(after, name))
            for name in key_cookies
        )


def _keys(cookies: Mapping[str, str], name: str) -> set[str]:
    """The random keys in a cookie, without their order or any times that stand beside them."""
    return set(re.findall(r"[\w-]{20,}", cookies.get(name, "")))


@dataclass
class CountOnce:
    app: ASGIApp
    key_cookies: Collection[str]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "POST":
            return await self.app(scope, receive, send)
        request = Request(scope, receive)
        try:
            body = await request.body()
        except HTTPException as error:  # too large, which a route may have its own words for
            return await self.app(scope, _receiving(error, receive), send)
        receive_again = _receiving(body, receive)
        if (secret := _secret_of(request, body)) is None:
            return await self.app(scope, receive_again, send)
        claim = _Claim(PageVisit(request), secret)
        try:
            earlier = await claim.take_or_wait()
            if earlier and not earlier.is_for(request, self.key_cookies):
                raise _already_received()
        # Middleware runs outside the app's error handlers.
        except (ProblemError, *_OUTAGES) as error:
            kind = ProblemError if isinstance(error, ProblemError) else UnavailableError
            page: Response = await request.app.exception_handlers[kind](request, error)
            return await page(scope, receive, send)
        if earlier:
            return await earlier.send_to(send)
        reply = _Reply(cookies=request.cookies)
        marking = with_each_write.set(claim.mark_as_saved)
        try:
            await self.app(scope, receive_again, reply.record)
        finally:
            with_each_write.reset(marking)
            with suppress(*_OUTAGES):  # the reply is true even if it cannot be kept
                await run_in_threadpool(claim.settle, reply)
        return await reply.send_to(send)


def _already_received() -> ProblemError:
    advice = _("Öppna sidan och se efter vad som sparades innan du gör om det.")
    return ProblemError(409, _("Formuläret har redan kommit fram"), advice)


def _receiving(read: bytes | HTTPException, receive: Receive) -> Receive:
    """An ASGI `receive` that replays the already-read body to the route."""
    unread = [read]

    async def receive_again() -> Message:
        if not unread:
            return await receive()
        if isinstance(body := unread.pop(), HTTPException):
            raise body
        return {"type": "http.request", "body": body}

    return receive_again


def _secret_of(request: Request, body: bytes) -> bytes | None:
    """A key derived from the submission, the same for each duplicate.

    None without a `once` field.
    """
    if not _FIELD.search(body):
        return None
    if boundary := request.headers.get("content-type", "").partition("boundary=")[2]:
        body = body.replace(boundary.encode("latin-1"), b"")  # each press has its own
    target = (request.scope["path"], request.scope["query_string"], "hx-request" in request.headers)
    return sha256(repr(target).encode() + body).digest()


class _Claim:
    """A submission's row. A reply can hold a login or a private link, so it is encrypted."""

    def __init__(self, visit: PageVisit, secret: bytes) -> None:
        self._database = visit.database
        self._clock: Clock = visit.request.app.state.site.clock
        self._row = 0
        self._box = SecretBox(secret)
        self._key = sha256(secret).hexdigest()

    async def take_or_wait(self) -> _Reply | None:
        """None if this request is the first, or else the first one's reply."""
        for _look in range(int(_WAIT_SECONDS / _LOOK_EVERY)):
            row = await run_in_threadpool(self._read)
            if row is None:
                with suppress(IntegrityError):
                    await run_in_threadpool(self._database.write_grouped, self._insert)
                    return None
            elif row.reply:
                return _Reply.model_validate_json(zlib.decompress(self._box.decrypt(row.reply)))
            elif not row.saved and row.received_at <= self._clock() - _TAKEN_OVER_AFTER:
                release = partial(_release_unsaved, row.id)
                await run_in_threadpool(self._database.write_grouped, release)
            elif row.received_at <= self._clock() - _REPLY_LOST_AFTER:
                raise _already_received()
            await asyncio.sleep(_LOOK_EVERY)
        raise UnavailableError("the first copy of the form is not answered yet")

    def mark_as_saved(self, connection: Connection) -> None:
        """Marks the row as saved, or raises if a duplicate has taken over meanwhile."""
        if not connection.execute(_UPDATE, {"row": self._row, "saved": True}).rowcount:
            raise _already_received()

    def settle(self, reply: _Reply) -> None:
        """Stores the reply.

        A refused form releases its row instead, so that it can be sent again.
        """
        sealed = bytes(self._box.encrypt(zlib.compress(reply.model_dump_json().encode())))

        def write(connection: Connection) -> None:
            if reply.status < 400:
                connection.execute(_UPDATE, {"row": self._row, "reply": sealed})
            else:
                connection.execute(_RELEASE, {"row": self._row})

        self._database.write_grouped(write)

    def _read(self) -> Row[Any] | None:
        with self._database.read() as session:
            values = {"key": self._key, "cutoff": self._clock() - KEEP}
            return session.connection().execute(_READ, values).first()

    def _insert(self, connection: Connection) -> None:
        now = self._clock()
        forget_old_submissions(connection, now)
        self._row = connection.execute(_CLAIM, {"key": self._key, "received_at": now}).scalar_one()


def _release_unsaved(row: int, connection: Connection) -> None:
    connection.execute(_RELEASE_UNSAVED, {"row": row})


def forget_old_submissions(connection: Connection, now: datetime) -> None:
    connection.execute(_FORGET, {"cutoff": now - KEEP, "most": MOST_KEPT})
