"""Two `Database` objects on one database stand for two servers."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta

import pytest

from app.db import Database, UnavailableError
from app.db.tables.server import Heartbeat
from app.web.throttle import Throttle

SECRET = "den lila hemliga dörren"


@pytest.fixture
def servers(settings):
    with closing(Database(settings.database)) as one, closing(Database(settings.database)) as two:
        yield one, two


def at_once(work, servers, times=24):
    with ThreadPoolExecutor(12) as pool:
        return list(pool.map(work, servers * (times // 2)))


def test_writers_of_one_key_take_turns(servers):
    with servers[0].write_keyed() as session:
        session.add(Heartbeat(key="shared", ballast=""))

    def append(database):
        with database.write_keyed("lesson 1") as session:
            row = session.get_one(Heartbeat, "shared")
            row.ballast += "x"
            return len(row.ballast)

    assert sorted(at_once(append, servers)) == list(range(1, 25))


@pytest.mark.database("postgresql")
def test_a_key_holds_up_only_its_own_writers(settings, servers):
    with closing(Database(settings.database, timeout=0.05)) as other:
        with servers[0].write() as session:
            servers[0].lock(session, "lesson 1")
            with other.write_keyed("lesson 2") as beside:
                beside.add(Heartbeat(key="beside", ballast=""))
            with pytest.raises(UnavailableError), other.write_keyed("lesson 1"):
                pass
        with other.write_keyed("lesson 1") as session:
            assert session.get(Heartbeat, "beside")


@pytest.mark.parametrize("write", [Database.write, Database.write_keyed])
def test_a_write_that_fails_leaves_nothing(servers, write):
    with pytest.raises(KeyError), write(servers[0]) as session:  # noqa: PT012
        session.add(Heartbeat(key="half", ballast=""))
        session.flush()
        raise KeyError
    with servers[0].read() as session:
        assert session.get(Heartbeat, "half") is None


def test_a_throttle_lets_exactly_its_limit_through(servers, clock):
    throttle = Throttle("test", 5, timedelta(minutes=1))

    def take(database):
        with database.write_keyed() as session:
            return throttle.take(session, "a school", clock())

    for _window in range(2):
        waits = at_once(take, servers)
        assert (waits.count(None), waits.count(timedelta(minutes=1))) == (5, 19)
        clock.advance(minutes=1)


def erase_a_secret(database):
    with database.write() as session:
        session.add(Heartbeat(key="secret", ballast=SECRET))
    with database.write() as session:
        session.delete(session.get_one(Heartbeat, "secret"))


def on_disk(settings):
    return any(
        SECRET.encode() in file.read_bytes() for file in settings.data_dir.glob("*.sqlite3*")
    )


@pytest.mark.database("sqlite")
def test_purging_takes_what_was_deleted_out_of_the_files(settings, servers):
    erase_a_secret(servers[0])
    assert on_disk(settings)
    servers[0].purge_deleted()
    assert not on_disk(settings)


@pytest.mark.database("sqlite")
def test_a_purge_that_a_long_read_blocks_stays_pending(settings, servers):
    database = servers[0]
    with closing(sqlite3.connect(database.engine.url.database)) as backup:
        backup.execute("BEGIN").execute("SELECT count(*) FROM heartbeat")
        erase_a_secret(database)
        database.purge_deleted()
        assert database.purge_pending
    database.purge_deleted()
    assert not database.purge_pending
    assert not on_disk(settings)


@pytest.mark.database("sqlite")
def test_a_commit_asks_for_the_disk_itself(servers):
    with servers[0].write_concurrently() as connection:
        pragma = connection.exec_driver_sql
        assert (pragma("PRAGMA synchronous").scalar(), pragma("PRAGMA fullfsync").scalar()) == (
            2,
            1,
        )
