"""The least that a durable tap can cost: one synchronous route, one insert, 2 KB back."""

import sqlite3
import sys
from threading import Lock

from fastapi import FastAPI
from fastapi.responses import FileResponse, HTMLResponse

from app.paths import STATIC
from app.server.running import listen, run
from app.settings import Settings

PAGE = "x" * 2048
# The least that a tap can cost a browser: htmx, one button and no style.
BARE_PAGE = """<!doctype html><meta name="viewport" content="width=device-width">
<script src="/htmx.js"></script>
<form hx-post="/tap" hx-target="p"><button>Tap</button></form><p>"""


def create_floor() -> FastAPI:
    path = Settings().data_dir / "floor.sqlite3"
    connection = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
    connection.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
        "CREATE TABLE tap (id INTEGER PRIMARY KEY, data TEXT)"
    )
    writer, app = Lock(), FastAPI()

    @app.post("/tap")
    def tap() -> HTMLResponse:
        with writer:
            connection.execute("INSERT INTO tap (data) VALUES (?)", ("a move",))
        return HTMLResponse(PAGE)

    app.get("/")(lambda: HTMLResponse(BARE_PAGE))
    app.get("/htmx.js")(lambda: FileResponse(STATIC / "vendor" / "htmx.min.js"))
    return app


if __name__ == "__main__":
    run(listen("127.0.0.1", int(sys.argv[-1])), 1, "benchmarks.site.floor:create_floor")
