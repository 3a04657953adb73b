"""The least that a durable tap can cost: one synchronous route, one insert, 2 KB back."""

import sqlite3
import sys
from threading import Lock

from fastapi import FastAPI
from fastapi.responses import HTMLResponse

from app.server.running import listen, run
from app.settings import Settings

PAGE = "x" * 2048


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

    return app


if __name__ == "__main__":
    run(listen("127.0.0.1", int(sys.argv[-1])), 1, "benchmarks.site.floor:create_floor")
