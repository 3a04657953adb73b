"""100 classes of six tables at a human pace, with their polls, phones and projectors."""

import asyncio
import time
from collections.abc import Iterator
from itertools import product
from random import Random
from statistics import median

from benchmarks.site.client import Client
from benchmarks.site.figures import RUNS, Figure, Request, p99, scaled
from benchmarks.site.players import Phone, Poller, Table, polls_on, start_lesson
from benchmarks.site.servers import DATABASES, Server, server

CLASSES, TABLES = int(scaled(100)), 6
SECONDS = 20
BETWEEN_TAPS, BETWEEN_TURNS, BETWEEN_POLLS = 10, 60, 5  # seconds
WAYS = {"with the box": {}, "on the board": {"way": "screen"}}

Habit = tuple[Request, float]


def measure() -> Iterator[Figure]:
    for database, way in product(DATABASES, WAYS):
        with server(database) as site:
            for figure in asyncio.run(_school_day(site, WAYS[way])):
                yield Figure(f"{CLASSES} classes {way}, {database}: {figure.text}")


async def _school_day(site: Server, way: dict[str, str]) -> list[Figure]:
    """Any error raises."""
    before = _cpu(site)
    classes = [await _seat_class(site.port, number, way) for number in range(CLASSES)]
    worker, database = _cpu(site, before)
    seating = f"seating them took {worker:.1f} s of the worker, {database:.1f} s of PostgreSQL"

    habits = [habit for own, _tables in classes for habit in own]
    for table in (table for _own, tables in classes for table in tables):
        for _ in range(table.random.randrange(10)):  # somewhere in mid-match
            await table.tap()
    random, before, runs = Random(1), _cpu(site), []
    for _ in range(RUNS):
        each = await asyncio.gather(*(_keep_up(habit, random) for habit in habits))
        times = [seconds * 1000 for own in each for seconds in own]
        by_habit = zip(habits, each, strict=True)
        taps = [s * 1000 for (_act, pause), own in by_habit if pause == BETWEEN_TAPS for s in own]
        runs.append((len(times) / SECONDS, median(times), p99(times), median(taps), p99(taps)))
    worker, database = (seconds / SECONDS / RUNS for seconds in _cpu(site, before))
    rate, typical, tail, typical_tap, taps_tail = map(median, zip(*runs, strict=True))
    tails = ", ".join(f"{run[2]:.0f}" for run in runs)
    speed = f"{rate:.0f} requests/s, median {typical:.1f} ms, p99 {tail:.0f} ms (runs: {tails})"
    return [
        Figure(speed),
        Figure(f"the taps alone: median {typical_tap:.1f} ms, p99 {taps_tail:.0f} ms"),
        Figure(f"{worker:.2f} cores for the worker, {database:.2f} for PostgreSQL; {seating}"),
    ]


def _cpu(site: Server, since: tuple[float, float] = (0, 0)) -> tuple[float, float]:
    return site.cpu_seconds - since[0], site.storage.cpu_seconds - since[1]


async def _seat_class(
    port: int, number: int, way: dict[str, str]
) -> tuple[list[Habit], list[Table]]:
    facilitator = Client(port, school=number)
    lesson = await start_lesson(facilitator, **way)
    phone = Phone(Client(port, school=number), lesson)
    phone.client.cookies.update(facilitator.cookies)
    await phone.turn()
    habits: list[Habit] = [(phone.turn, BETWEEN_TURNS)]
    for device, page in ((phone.client, "lektion"), (facilitator, "projektor")):
        habits += await polls_on(device, f"/{page}/{lesson}")
    tables = [Table(port, number * TABLES + seat, lesson) for seat in range(TABLES)]
    for table in tables:
        await table.client.ask(f"/ga-med/{lesson}", htmx=False)  # it scans the QR code
        await table.start()
        if way and "data-square" not in table.screen:
            raise RuntimeError("the table got no board")
        bar = Poller(Client(port), f"{table.address}/lektion?shown=open")
        habits += [(table.tap, BETWEEN_TAPS), (bar.poll, BETWEEN_POLLS)]
    return habits, tables


async def _keep_up(habit: Habit, random: Random) -> list[float]:
    """On a fixed schedule, so that a slow server is not given less to do."""
    act, interval = habit
    began, due, latencies = time.perf_counter(), random.uniform(0, interval), []
    while due < SECONDS:
        await asyncio.sleep(began + due - time.perf_counter())
        latencies.append(await act())
        due += interval
    return latencies
