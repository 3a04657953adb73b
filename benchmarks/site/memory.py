"""One worker's memory over 100,000 taps."""

import asyncio
from collections.abc import Iterator

from benchmarks.site.figures import Figure, scaled
from benchmarks.site.players import Table
from benchmarks.site.servers import Server, server

TAPS, TABLES, READINGS = int(scaled(100_000)), 50, 5


def measure() -> Iterator[Figure]:
    with server() as site:
        readings = asyncio.run(_play(site))
    course = ", ".join(f"{reading:.0f}" for reading in readings)
    level = readings[-1] - readings[-2] < 2
    text = f"memory after each {TAPS // READINGS:,} taps: {course} MB"
    yield Figure(text, level)


async def _play(site: Server) -> list[float]:
    async def play(table: Table) -> None:
        for _ in range(TAPS // READINGS // TABLES):
            await table.tap()

    tables, readings = [Table(site.port, seed) for seed in range(TABLES)], []
    for _ in range(READINGS):
        await asyncio.gather(*map(play, tables))
        readings.append(site.megabytes)
    return readings
