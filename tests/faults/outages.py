"""Ways for a database to fail for a while, and what a table must see of it."""

import resource
import sqlite3
from contextlib import closing, contextmanager

import psycopg
import pytest


@contextmanager
def locked(settings):
    """By another program, as an operator's forgotten shell would."""
    if settings.database_url:
        with psycopg.connect(settings.database_url) as connection:
            connection.execute("LOCK TABLE move IN EXCLUSIVE MODE")
            yield
    else:
        with closing(sqlite3.connect(settings.data_dir / "beastander.sqlite3")) as connection:
            connection.execute("BEGIN IMMEDIATE")
            yield


@contextmanager
def full_disk(process, limit):
    """The kernel refuses the process every write past `limit` bytes into a file."""
    if not hasattr(resource, "prlimit"):
        pytest.skip("full disk tests: they need Linux's prlimit")
    before = resource.prlimit(process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (limit, before[1]))
    try:
        yield
    finally:
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, before)


def health(visitor):
    return visitor.http.get("/healthz").status_code


def assert_asked_to_try_again(visitor):
    assert visitor.status == 503
    assert visitor.heading == "Det går inte just nu"
    assert "Allt som var sparat finns kvar." in visitor.text
