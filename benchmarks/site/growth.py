"""How the cost grows: a tap with the stored matches, and the big pages with what they show."""

import asyncio
import sqlite3
from collections.abc import Awaitable, Callable, Iterator
from contextlib import closing
from datetime import UTC, datetime
from functools import partial
from statistics import median

from app.accounts.logins import LOGIN_COOKIE
from app.db import Database
from app.settings import Settings
from benchmarks.site.client import Client
from benchmarks.site.figures import RUNS, Figure
from benchmarks.site.players import Table, start_lesson
from benchmarks.site.servers import Server, server
from tests.helpers.admin import login_token
from tests.helpers.library import add_set, scenario

Request = Callable[[], Awaitable[float]]


def measure() -> Iterator[Figure]:
    with server() as small, server() as large:
        yield from asyncio.run(_measure(small, large))


async def _measure(small: Server, large: Server) -> list[Figure]:
    await _store_matches(small, 1_000)
    await _store_matches(large, 100_000)
    ratio, text = await _compare(Table(small.port, 1).tap, Table(large.port, 1).tap, 300)
    figures = [Figure(f"a tap with 1,000 and 100,000 stored matches: {text}", ratio <= 1.2)]
    usual, tenfold = await _pages(small, 1), await _pages(large, 10)
    for name in usual:
        ratio, text = await _compare(usual[name], tenfold[name], 20)
        figures.append(Figure(f"{name}, usual and tenfold: {text}", ratio <= 10))
    return figures


async def _compare(small: Request, large: Request, times: int) -> tuple[float, str]:
    runs = []
    for _ in range(RUNS):
        one, other = [median([await ask() for _ in range(times)]) for ask in (small, large)]
        runs.append((one, other, other / one))
    one, other, ratio = map(median, zip(*runs, strict=True))
    return ratio, f"{one * 1000:.1f} and {other * 1000:.1f} ms, {ratio:.2f} times"


async def _store_matches(site: Server, count: int) -> None:
    """Play one match, and copy it."""
    table = Table(site.port, 0)
    while "data-result" not in table.screen:
        await table.tap()
    with closing(sqlite3.connect(site.folder / "beastander.sqlite3")) as connection, connection:
        connection.executemany(
            "INSERT INTO game (kind, token, setup, started_at)"
            " SELECT kind, hex(randomblob(11)), setup, started_at FROM game WHERE id = 1",
            [()] * (count - 1),
        )
        connection.execute(
            "INSERT INTO move (game_id, number, data, made_at) SELECT id, number, data, made_at"
            " FROM game CROSS JOIN move WHERE game_id = 1 AND id > 1"
        )


async def _pages(site: Server, scale: int) -> dict[str, Request]:
    """The usual is six tables that have made 40 moves each, and a set of 36 scenarios."""
    facilitator, admin = Client(site.port), Client(site.port)
    lesson = await start_lesson(facilitator)
    for seed in range(6 * scale):
        table = Table(site.port, seed, lesson)
        for _ in range(40):
            await table.tap()
    admin.cookie, set_id = _admin_with_set(site, 36 * scale)

    async def get(client: Client, path: str) -> float:
        return (await client.ask(path)).seconds

    return {
        "the overview": partial(get, facilitator, f"/lektion/{lesson}/nytt"),
        "the debrief": partial(get, facilitator, f"/projektor/{lesson}/samtal"),
        "the statistics": partial(get, admin, f"/admin/statistik?set_id={set_id}"),
    }


def _admin_with_set(site: Server, scenarios: int) -> tuple[str, int]:
    """An admin's cookie, and a set whose every scenario has figures."""
    with closing(Database(Settings(data_dir=site.folder, database_url="").database)) as database:
        token = login_token(database, datetime.now(UTC))
        set_id = add_set(database, map(scenario, range(scenarios)), published=False)
        with database.write_concurrently() as connection:
            connection.exec_driver_sql(
                "INSERT INTO revision_tally SELECT revision_id, 40, 2, 38, 30, id % 38"
                f" FROM scenario WHERE set_id = {set_id}"
            )
    return f"{LOGIN_COOKIE}={token}", set_id
