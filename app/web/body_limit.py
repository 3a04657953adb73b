"""How large a request's body may be. A route that takes more than a plain form says so itself."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from fastapi import Request
from starlette.concurrency import run_in_threadpool
from starlette.routing import Match
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.web.problems import ProblemError, UnreadBodyError, problem_for

MAX_BODY = 256 * 1024
# Starlette would run any of Python's decoders, and some take many seconds on a small form.
_OTHER_CHARSET = re.compile(r'\W*multipart/.*charset(?!="?utf-8)', re.IGNORECASE)

Endpoint = TypeVar("Endpoint", bound=Callable[..., object])


@dataclass(frozen=True)
class BodyLimit:
    """A decorator for a route, placed under `@router.post`."""

    size: int
    too_large: Callable[[], ProblemError]
    # Returns an error if this sender may not exceed MAX_BODY. It must not read the body.
    refuse_sender: Callable[[Request], ProblemError | None]

    def __call__(self, endpoint: Endpoint) -> Endpoint:
        vars(endpoint)["body_limit"] = self
        return endpoint


@dataclass
class LimitBody:
    app: ASGIApp

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and scope["method"] != "GET":
            receive = _LimitedBody(Request(scope), receive).receive
        await self.app(scope, receive, send)


class _LimitedBody:
    """It raises where the route reads its form, so that the usual problem page answers."""

    def __init__(self, request: Request, receive: Receive) -> None:
        self._request = request
        self._receive = receive
        self._received = 0
        self._allowed = MAX_BODY

    async def receive(self) -> Message:
        headers = self._request.headers
        await self._allow(int(headers.get("content-length", 0)))
        if _OTHER_CHARSET.match(headers.get("content-type", "")):
            raise UnreadBodyError(problem_for(415))
        message = await self._receive()
        self._received += len(message.get("body", b""))
        await self._allow(self._received)
        return message

    async def _allow(self, size: int) -> None:
        if size <= self._allowed:
            return
        if (limit := _limit_of_route(self._request)) is None:
            raise UnreadBodyError(problem_for(413))
        if problem := await run_in_threadpool(limit.refuse_sender, self._request):
            raise UnreadBodyError(problem)
        if size > limit.size:
            raise UnreadBodyError(limit.too_large())
        self._allowed = limit.size


def _limit_of_route(request: Request) -> BodyLimit | None:
    """The body can be read before the router has run, so the route is looked up here."""
    for route in request.app.routes:
        if route.matches(request.scope)[0] is Match.FULL:
            limit: BodyLimit | None = getattr(route.endpoint, "body_limit", None)
            return limit
    return None
