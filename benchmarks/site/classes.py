"""100 classes of six tables at a human pace, with their polls, overviews and projectors."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterator
from random import Random
from statistics import median

from app.server.connections import allow_many_connections
from benchmarks.site.client import Client
from benchmarks.site.figures import RUNS, Figure, p99
from benchmarks.site.players import Poller, Table, start_lesson
from benchmarks.site.servers import server

CLASSES, TABLES = 100, 6
SECONDS = 20
BETWEEN_TAPS, BETWEEN_POLLS, BETWEEN_OVERVIEWS = 10, 5, 4  # seconds

Habit = tuple[Callable[[], Awaitable[float]], float]


def measure() -> Iterator[Figure]:
    allow_many_connections()
    with server() as site:
        runs = asyncio.run(_school_day(site.port))
    rate, typical, tail = map(median, zip(*runs, strict=True))
    text = f"{CLASSES} classes, {rate:.0f} requests/s: median {typical:.1f} ms, p99 {tail:.0f} ms"
    yield Figure(f"{text}, no errors", tail <= 100)  # an error would have raised


async def _school_day(port: int) -> list[tuple[float, float, float]]:
    habits = [habit for number in range(CLASSES) for habit in await _seat_class(port, number)]
    random, runs = Random(1), []
    for _ in range(RUNS):
        each = await asyncio.gather(*(_keep_up(habit, random) for habit in habits))
        latencies = [seconds * 1000 for own in each for seconds in own]
        runs.append((len(latencies) / SECONDS, median(latencies), p99(latencies)))
    return runs


async def _seat_class(port: int, number: int) -> list[Habit]:
    facilitator = Client(port)
    lesson = await start_lesson(facilitator)
    habits: list[Habit] = [
        (Poller(facilitator, f"/lektion/{lesson}/nytt").poll, BETWEEN_OVERVIEWS),
        (Poller(Client(port), f"/projektor/{lesson}/nytt").poll, BETWEEN_POLLS),
    ]
    for seat in range(TABLES):
        table = Table(port, number * TABLES + seat, lesson)
        for _ in range(1 + table.random.randrange(20)):  # somewhere in mid-match
            await table.tap()
        bar = Poller(Client(port), f"{table.address}/lektion?shown=open")
        habits += [(table.tap, BETWEEN_TAPS), (bar.poll, BETWEEN_POLLS)]
    return habits


async def _keep_up(habit: Habit, random: Random) -> list[float]:
    """On a fixed schedule, so that a slow server is not given less to do."""
    act, interval = habit
    began, due, latencies = time.perf_counter(), random.uniform(0, interval), []
    while due < SECONDS:
        await asyncio.sleep(began + due - time.perf_counter())
        latencies.append(await act())
        due += interval
    return latencies
