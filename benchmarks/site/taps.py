"""Durable taps a second from 64 tables, against the floor in the same run, and their cost."""

import asyncio
import time
from collections.abc import Iterator
from functools import partial
from statistics import median

from benchmarks.site.client import Client
from benchmarks.site.figures import RUNS, Figure, Request, p99, scaled
from benchmarks.site.players import Table, flat_out
from benchmarks.site.servers import DATABASES, FLOOR, Server, server

TABLES = 64
SECONDS = scaled(5)


def measure() -> Iterator[Figure]:
    with server(command=FLOOR) as floor, server() as site:
        runs = asyncio.run(_interleave(floor.port, site.port))
    floor_rate, rate, ratio, typical, tail = map(median, zip(*runs, strict=True))
    spread = f"{min(run[2] for run in runs):.2f}–{max(run[2] for run in runs):.2f}"
    text = f"{rate:.0f} taps/s, floor {floor_rate:.0f}/s: {ratio:.2f} of it (runs: {spread})"
    yield Figure(text)
    yield Figure(f"median tap {typical * 1000:.0f} ms, p99 {tail:.1f} times that")


async def _interleave(floor_port: int, site_port: int) -> list[tuple[float, ...]]:
    async def insert(client: Client) -> float:
        return (await client.ask("/tap", {"seen": 0})).seconds

    inserts = [partial(insert, Client(floor_port)) for _ in range(TABLES)]
    taps = [Table(site_port, seed).tap for seed in range(TABLES)]
    runs = []
    for _ in range(1 + RUNS):
        floor_rate, _latencies = await _rate(inserts)
        rate, latencies = await _rate(taps)
        typical = median(latencies)
        runs.append((floor_rate, rate, rate / floor_rate, typical, p99(latencies) / typical))
    return runs[1:]  # the first warms up


async def _rate(taps: list[Request]) -> tuple[float, list[float]]:
    began = time.perf_counter()
    latencies = await flat_out(taps, SECONDS)
    return len(latencies) / (time.perf_counter() - began), latencies


def measure_cost() -> Iterator[Figure]:
    with server(DATABASES[0]) as one, server(DATABASES[1]) as other:
        runs = asyncio.run(_costs(one, other))
    on_sqlite, _none, on_postgresql, database = map(median, zip(*runs, strict=True))
    ratios = [run[2] / run[0] for run in runs]
    yield Figure(
        f"a tap takes the worker {on_sqlite:.2f} ms on SQLite and {on_postgresql:.2f} ms on"
        f" PostgreSQL: {median(ratios):.2f} times (runs: {min(ratios):.2f}–{max(ratios):.2f})."
        f" PostgreSQL itself takes {database:.2f} ms"
    )


async def _costs(*sites: Server) -> list[list[float]]:
    """Milliseconds of processor time a tap: each site's worker, and then its database."""
    taps = [[Table(site.port, seed).tap for seed in range(TABLES)] for site in sites]
    runs = []
    for _ in range(4 * RUNS):  # many short pairs, since the machine's pace changes
        runs.append([])
        for site, own in zip(sites, taps, strict=True):
            before = site.cpu_seconds, site.storage.cpu_seconds
            count = len(await flat_out(own, SECONDS / 3))
            after = site.cpu_seconds, site.storage.cpu_seconds
            runs[-1] += [(b - a) * 1000 / count for a, b in zip(before, after, strict=True)]
    return runs[RUNS:]  # the first ones warm up
