"""How long the editor's pages take on a set of 5,000 full scenarios, over HTTP on loopback.

Run `python -m benchmarks.editor_speed`. It fails if a page takes more than half a second, or
if 50,000 scenarios in other sets double the time of a small set's page or of the list of sets.
"processor" is this process's own time, server and client together: unlike "clock", it leaves
out whatever else the machine is busy with, so it is what the limit applies to.
"""

import sys
import time
from functools import partial
from itertools import count
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

import httpx

from app.accounts.logins import LOGIN_COOKIE
from app.clock import system_clock
from app.editor.placing import add_scenarios
from app.library.reviews import review_whole_set
from app.library.set_file import read_set_file
from app.library.sets import add_set
from app.paths import SCENARIOS
from app.server import create_app
from app.settings import Settings
from tests.helpers.admin import login_token
from tests.helpers.server import serving
from tests.helpers.visitor import Visitor

SIZE, RUNS, MAX_SECONDS = 5000, 5, 0.5


def add_large_set(database, name="Stort"):
    random = Random(1)
    models = [entry.content for entry in read_set_file(SCENARIOS / "skolan.toml").scenarios]
    words = [word for model in models for word in model.text.split()]
    texts = [
        random.choice(models).changed(title=f"Nr {n}", text=" ".join(random.choices(words, k=45)))
        for n in range(SIZE)
    ]
    with database.write() as session:
        large = add_set(session, name)
        large.published, large.reviewed_by = True, "benchmark"
        ids = add_scenarios(session, large.id, texts, "benchmark", system_clock())
        review_whole_set(session, large, system_clock())
    return large.id, ids[-1]


def measure(name, http, next_request, runs=RUNS):
    clock, processor = [], []
    for _run in range(runs):
        request = next_request()
        started = time.perf_counter(), time.process_time()
        http.send(request, follow_redirects=True).raise_for_status()
        clock.append(time.perf_counter() - started[0])
        processor.append(time.process_time() - started[1])
    print(f"{name:28} {median(clock) * 1000:6.0f} {median(processor) * 1000:10.0f}")
    return median(processor)


def measure_pages(admin: Visitor, set_id: int, scenario_id: int) -> float:
    http: httpx.Client = admin.http
    page, form, numbers = f"/admin/set/{set_id}", f"/admin/scenario/{scenario_id}", count()

    def get(path):
        return lambda: http.build_request("GET", path)

    def preview():
        return admin.open(form).request_for("Förhandsvisa", headers={"HX-Request": "true"})

    def save():
        return admin.open(form).fill("Titel", f"Ändrad {next(numbers)}").request_for("Spara")

    pages = {
        "the set's first page": get(page),
        "its last page": get(f"{page}?page={SIZE}"),
        "a search": get(f"{page}?words=LÄRAREN+går"),
        "the reviewer's list": get(f"{page}/granskning"),
        "a topic for all, summary": get(f"{page}/andra-flera?edit=add_topic&topics=vinter"),
        "opening a scenario": get(form),
        "a preview": preview,
        "saving, and the page after": save,
    }
    slowest = max([measure(name, http, request) for name, request in pages.items()])
    measure(
        "copying the set (no limit)", http, lambda: http.build_request("POST", f"{page}/kopiera"), 1
    )
    return slowest


def measure_small_pages(admin: Visitor, suffix: str) -> list[float]:
    small = admin.open("/admin/set").page.select_one(".set-cards a")["href"]
    admin.open(small)  # warms the caches
    pages = {"the list of sets": "/admin/set", "a small set": small}
    return [
        measure(name + suffix, admin.http, partial(admin.http.build_request, "GET", path), 21)
        for name, path in pages.items()
    ]


def main():
    with TemporaryDirectory() as folder:
        app = create_app(Settings(data_dir=Path(folder), database_url=""))
        database = app.state.site.database
        with serving(app) as address:
            admin = Visitor(address)
            admin.http.cookies.set(LOGIN_COOKIE, login_token(database, system_clock()))
            print(f"{'median, ms':28} {'clock':>6} {'processor':>10}")
            alone = measure_small_pages(admin, "")
            large = [add_large_set(database, f"Stort {number}") for number in range(10)]
            crowded = measure_small_pages(admin, ", +50,000")
            slowest = measure_pages(admin, *large[0])
    if any(after > 2 * before for before, after in zip(alone, crowded, strict=True)):
        sys.exit("Other sets' scenarios slow a page down")
    if slowest > MAX_SECONDS:
        sys.exit(f"Too slow: {slowest:.2f} s")


if __name__ == "__main__":
    main()
