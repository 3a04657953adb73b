"""How long a class's page and its term summary take after 40 lessons of six tables."""

import statistics
import tempfile
import time
from pathlib import Path

from app.server import create_app
from app.settings import Settings
from tests.helpers.lesson import Class
from tests.helpers.server import serving
from tests.helpers.visitor import Visitor

LESSONS, TABLES, SCENARIOS = 40, 6, 8
TURN = ("draw", "fail", "answer", "next")


def hold_lessons(address: str) -> tuple[Visitor, str]:
    """The teacher's device, and the address of the class."""
    teacher = Visitor(address).open("/klass").fill("Klassens namn", "5A").press("Skapa klass")
    page, table = str(teacher.response.url), Visitor(address)
    for _lesson in range(LESSONS):
        lesson = Class(teacher.open(page).press("Gör en egen lektion"), lambda: table.open("/"))
        for _table in range(TABLES):
            table.http.cookies.clear()
            match = lesson.join().response.url
            for seen, action in enumerate(TURN * SCENARIOS):
                tap = {"seen": seen, "action": action, "types": ["verbal"] * (action == "answer")}
                reply = table.http.post(match, data=tap, follow_redirects=False)
                assert reply.status_code == 303, reply.status_code
    return teacher, page


def milliseconds(teacher: Visitor, page: str) -> float:
    began = time.perf_counter()
    teacher.http.get(page).raise_for_status()
    return (time.perf_counter() - began) * 1000


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        app = create_app(Settings(data_dir=Path(folder), database_url=""))
        with serving(app) as address:
            teacher, page = hold_lessons(address)
            for name, path in (("class page", page), ("term summary", f"{page}/sammanfattning")):
                app.state.site.database.cache_scope = object()  # as after a restart
                first = milliseconds(teacher, path)
                usual = statistics.median(milliseconds(teacher, path) for _run in range(9))
                print(f"{name}: {first:.0f} ms with empty caches, then {usual:.0f} ms")


if __name__ == "__main__":
    main()
