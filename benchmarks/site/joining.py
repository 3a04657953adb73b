"""Tables joining different lessons, with PostgreSQL 3 ms away."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial

from benchmarks.site.client import Client
from benchmarks.site.figures import Figure, scaled
from benchmarks.site.players import flat_out, once, start_lesson
from benchmarks.site.servers import Server, server, storage

LESSONS = 48  # each takes 60 tables, which is room for 400 joins a second
SECONDS = scaled(6)
ROUND_TRIP = 0.003


def measure() -> Iterator[Figure]:
    listed = ", ".join(f"{rate:.0f}" for rate in _rates("PostgreSQL", (1, 2, 4)))
    yield Figure(f"joins/s, PostgreSQL 3 ms away, with 1, 2 and 4 servers: {listed}")
    [on_sqlite] = _rates("SQLite", (1,))
    yield Figure(f"joins/s, SQLite: {on_sqlite:.0f}")


def _rates(database: str, counts: tuple[int, ...]) -> list[float]:
    rates, servers = [], []
    with storage(database, ROUND_TRIP) as shared, ExitStack() as running:
        for count in counts:
            while len(servers) < count:
                servers.append(running.enter_context(server(shared)))
            rates.append(asyncio.run(_rate(servers)))
    return rates


async def _rate(servers: list[Server]) -> float:
    """Each lesson is another school's, and its tables join one after the other."""
    schools = [Client(servers[n % len(servers)].port, school=n) for n in range(LESSONS)]
    lessons = [await start_lesson(school) for school in schools]

    async def join(tablet: Client, lesson: str) -> float:
        tablet.cookies.clear()
        return (await tablet.ask(f"/ga-med/{lesson}", once())).seconds

    joins = [partial(join, *pair) for pair in zip(schools, lessons, strict=True)]
    began = time.perf_counter()
    joined = len(await flat_out(joins, SECONDS))
    return joined / (time.perf_counter() - began)
