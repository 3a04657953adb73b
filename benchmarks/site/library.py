"""Play beside a big library: with 50,000 more scenarios, and while 5,000 are imported again."""

import asyncio
import re
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from functools import partial
from itertools import count
from random import Random

from app.accounts.logins import LOGIN_COOKIE
from app.db import Database
from app.library.set_file import read_set_file
from app.paths import SCENARIOS
from benchmarks.site.client import Client, RefusedError
from benchmarks.site.figures import Figure, Request, compare, p99, scaled
from benchmarks.site.players import Table, flat_out, once, start_lesson
from benchmarks.site.servers import DATABASES, Server, Storage, server, storage
from tests.helpers.server import run_command
from tests.helpers.visitor import Visitor, words
from tests.imports.pages import stored, upload

SETS, ROWS = 10, int(scaled(5000))
PAGES = ("/", "/lektion", "/scenarier/skolan")
CROWD = 30
BETWEEN_TAPS = 0.25  # seconds


def _sheet(seed: int, corrected: bool = False) -> bytes:
    shipped = read_set_file(SCENARIOS / "skolan.toml").scenarios
    known = [word for entry in shipped for word in entry.text.split() if word.isalpha()]
    random, word = Random(seed), " nog " if corrected else " "
    texts = (" ".join(random.choices(known, k=40)).replace(" ", word, 1) for _row in range(ROWS))
    return "\n".join(["scenario;våldstyper", *(f"{text}.;Verbalt" for text in texts)]).encode()


def _import(site: Storage, seed: int) -> None:
    file = site.settings.data_dir / f"stor{seed}.csv"
    file.write_bytes(_sheet(seed))
    run_command(site.settings, "sets", "import", file, "--publish").check_returncode()


def measure_size() -> Iterator[Figure]:
    for database in DATABASES:
        with storage(database) as large:
            for seed in range(SETS):
                _import(large, seed)
            with server(database) as usual, server(large) as site:
                for text, passed in asyncio.run(_open_pages(usual, site)):
                    yield Figure(f"{database}, {SETS * ROWS:,} more scenarios: {text}", passed)


async def _open_pages(usual: Server, large: Server) -> list[Figure]:
    """The crowd comes first, to a server that has cached nothing yet."""
    crowd = [partial(_seconds_for, Client(large.port), "/") for _device in range(CROWD)]
    taps = [Table(large.port, seed).tap for seed in range(6)]
    times, failed = await _beside(asyncio.ensure_future(flat_out(crowd, scaled(5))), taps)
    text = f"{failed} of {len(times)} taps failed while {CROWD} devices opened /"
    figures = [Figure(text, not failed)]
    for page in PAGES:
        pair = (partial(_seconds_for, Client(site.port), page) for site in (usual, large))
        ratio, text = await compare(*pair, times=10)
        figures.append(Figure(f"{page} without and with them: {text}", ratio <= 2))
    return figures


async def _seconds_for(client: Client, page: str) -> float:
    return (await client.ask(page, htmx=False)).seconds


def measure_reimport() -> Iterator[Figure]:
    for database in DATABASES:
        workers = 1 if database.lower() == "sqlite" else 2
        with storage(database) as shared:
            _import(shared, 0)
            with server(shared, workers=workers) as site:
                times, failed, seconds = asyncio.run(_play_during_reimport(site))
        yield Figure(
            f"{database}, --workers={workers}, {ROWS:,} corrected rows imported in {seconds:.0f} s:"
            f" {failed} of {len(times)} requests failed, p99 {p99(times) * 1000:.0f} ms",
            not failed,
        )


async def _play_during_reimport(site: Server) -> tuple[list[float], int, float]:
    """Six tables tap, while another lesson's devices type its code and call the facilitator."""
    lesson = await start_lesson(Client(site.port))
    tables = [Table(site.port, seed, lesson) for seed in range(6)]
    facilitator = Client(site.port)
    caller, calls = Table(site.port, 6, await start_lesson(facilitator)), count()
    overview = await facilitator.ask(f"/lektion/{caller.lesson}", htmx=False)
    code = re.findall(r'data-lesson-code="(\w+)"', overview.text)[0]
    for table in (*tables, caller):
        await table.start()

    async def type_code() -> float:
        return (await Client(site.port).ask("/ga-med", once(code=code))).seconds

    async def call() -> float:
        form = once(calling=str(next(calls) % 2 == 0).lower())
        return (await caller.client.ask(f"{caller.address}/lektion", form)).seconds

    began = time.perf_counter()
    importing = asyncio.ensure_future(asyncio.to_thread(_reimport, site))
    times, failed = await _beside(importing, [*(table.tap for table in tables), type_code, call])
    seconds = time.perf_counter() - began
    with closing(Database(site.storage.settings.database)) as database:
        corrected = [text.text.split()[1] for text in stored(database, "Stor0")]
    if corrected != ["nog"] * ROWS:
        raise RuntimeError("the corrections were not stored")
    return times, failed, seconds


def _reimport(site: Server) -> None:
    admin = Visitor(f"http://127.0.0.1:{site.port}")
    admin.http.cookies.set(LOGIN_COOKIE, site.storage.admin_token(), domain="127.0.0.1")
    admin.open("/admin/set").follow("Stor0")
    into = admin.page.select_one("a[href*='/importera?set=']")["href"]
    upload(admin, _sheet(0, corrected=True), "stor0.csv", into)
    admin.press(words(admin.page.select_one("button[value=import]")))


async def _beside(work: asyncio.Future, requests: list[Request]) -> tuple[list[float], int]:
    """Repeats the requests until `work` is done. Returns their seconds, and how many failed."""
    times, answered = [], []

    async def repeat(request: Request) -> None:
        while not work.done():
            began = time.perf_counter()
            with suppress(RefusedError):
                answered.append(await request())
            times.append(time.perf_counter() - began)
            await asyncio.sleep(BETWEEN_TAPS)

    await asyncio.gather(work, *map(repeat, requests))
    return times, len(times) - len(answered)
