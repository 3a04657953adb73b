"""Durable taps a second from 64 tables, against the floor in the same run."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from statistics import median

from benchmarks.site.client import Client
from benchmarks.site.figures import RUNS, Figure, p99
from benchmarks.site.players import Table, flat_out
from benchmarks.site.servers import FLOOR, server

TABLES = 64
SECONDS = 6


def measure() -> Iterator[Figure]:
    with server(FLOOR) as floor, server() as site:
        runs = asyncio.run(_interleave(floor.port, site.port))
    floor_rate, rate, ratio, typical, tail = map(median, zip(*runs, strict=True))
    spread = f"{min(run[2] for run in runs):.2f}–{max(run[2] for run in runs):.2f}"
    text = f"{rate:.0f} taps/s, floor {floor_rate:.0f}/s: {ratio:.2f} of it (runs: {spread})"
    yield Figure(text, ratio >= 0.40)
    yield Figure(f"median tap {typical * 1000:.0f} ms, p99 {tail:.1f} times that", tail <= 4)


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


async def _rate(taps: list[Callable[[], Awaitable[float]]]) -> tuple[float, list[float]]:
    began = time.perf_counter()
    latencies = await flat_out(taps, SECONDS)
    return len(latencies) / (time.perf_counter() - began), latencies
