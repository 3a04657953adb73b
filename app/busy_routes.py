"""Taps and polls, which are nearly all requests.

FastAPI's reading of arguments and its way into a thread cost more than answering one, so these are
plain routes with threads of their own. Each takes the visit, its one path value and what was sent.
"""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import TypeVar

from fastapi import APIRouter, Request, Response
from starlette.routing import Route

from app.site import PageVisit
from app.web.forms import Model, form_reader

Sent = TypeVar("Sent")
Answer = Callable[[PageVisit, str, Sent], Response]

_threads = ThreadPoolExecutor(16, "busy")


def tap_route(router: APIRouter, path: str, form: type[Model]) -> Callable[[Answer[Model]], None]:
    return _route(router, "POST", path, form_reader(form))


def poll_route(router: APIRouter, path: str) -> Callable[[Answer[str]], None]:
    """A poll sends `shown`, the signature of what its page shows."""
    return _route(router, "GET", path, _read_shown)


async def _read_shown(request: Request) -> str:
    return request.query_params.get("shown", "")


def _route(
    router: APIRouter, method: str, path: str, read: Callable[[Request], Awaitable[Sent]]
) -> Callable[[Answer[Sent]], None]:
    def add(answer: Answer[Sent]) -> None:
        async def endpoint(request: Request) -> Response:
            request.scope["route"] = route  # for the log
            (address,), sent = request.path_params.values(), await read(request)
            return await asyncio.get_running_loop().run_in_executor(
                _threads, copy_context().run, answer, PageVisit(request), address, sent
            )

        endpoint.__module__ = answer.__module__  # where its form is found
        route = Route(path, endpoint, methods=[method], name=answer.__name__)
        router.routes.append(route)

    return add
