"""How the cost grows: a tap with the stored matches, and the big pages with what they show."""

import asyncio
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from functools import partial

from app.accounts.logins import LOGIN_COOKIE
from app.db import Database
from benchmarks.site.client import Client
from benchmarks.site.figures import Figure, Request, compare, scaled
from benchmarks.site.players import Table, start_lesson
from benchmarks.site.servers import Server, server
from tests.helpers.library import add_set, scenario


def measure() -> Iterator[Figure]:
    with server() as small, server() as large:
        yield from asyncio.run(_measure(small, large))


async def _measure(small: Server, large: Server) -> list[Figure]:
    await _store_matches(small, 1_000)
    await _store_matches(large, int(scaled(100_000)))
    ratio, text = await compare(Table(small.port, 1).tap, Table(large.port, 1).tap, 200)
    figures = [Figure(f"a tap with 1,000 and 100,000 stored matches: {text}", ratio <= 2)]
    usual, tenfold = await _pages(small, 1), await _pages(large, 10)
    for name in usual:
        ratio, text = await compare(usual[name], tenfold[name], 20)
        figures.append(Figure(f"{name}, usual and tenfold: {text}", ratio <= 10))
    return figures


async def _store_matches(site: Server, count: int) -> None:
    """Play one match, and copy it."""
    table = Table(site.port, 0)
    while "data-result" not in table.screen:
        await table.tap()
    with (
        closing(
            sqlite3.connect(site.storage.settings.data_dir / "beastander.sqlite3")
        ) as connection,
        connection,
    ):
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
    admin.cookies[LOGIN_COOKIE] = site.storage.admin_token()
    set_id = _set_with_figures(site, 36 * scale)

    async def get(client: Client, path: str) -> float:
        return (await client.ask(path)).seconds

    return {
        "the overview": partial(get, facilitator, f"/lektion/{lesson}/nytt"),
        "the debrief": partial(get, facilitator, f"/projektor/{lesson}/samtal"),
        "the statistics": partial(get, admin, f"/admin/statistik?set_id={set_id}"),
    }


def _set_with_figures(site: Server, scenarios: int) -> int:
    with closing(Database(site.storage.settings.database)) as database:
        set_id = add_set(database, map(scenario, range(scenarios)), published=False)
        with database.write_concurrently() as connection:
            connection.exec_driver_sql(
                "INSERT INTO revision_tally"
                " (revision_id, drawn, skipped, answered, solved, answered_right)"
                " SELECT revision_id, 40, 2, 38, 30, id % 38"
                f" FROM scenario WHERE set_id = {set_id}"
            )
    return set_id
