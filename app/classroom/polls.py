"""Polls have threads of their own, so that a tap never waits behind them."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from functools import partial, wraps
from typing import Any

from fastapi import Response

from app.db import Database
from app.web.visit import PageVisit


def create_poll_threads(database: Database) -> ThreadPoolExecutor:
    """On SQLite a poll waits for no network, so more threads would only compete for the GIL."""
    return ThreadPoolExecutor(1 if database.is_sqlite else 4, "poll")


def poll(route: Callable[..., Response]) -> Callable[..., Awaitable[Response]]:
    """A decorator for a route that only reads, placed under `@router.get`."""

    @wraps(route)
    async def in_a_poll_thread(visit: PageVisit, **values: Any) -> Response:
        context = copy_context()  # holds the request's language
        return await asyncio.get_running_loop().run_in_executor(
            visit.request.app.state.poll_threads, context.run, partial(route, visit, **values)
        )

    return in_a_poll_thread
