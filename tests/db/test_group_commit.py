import time
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar

import pytest
from sqlalchemy import event, text

from app.db import Database
from app.db.errors import UnavailableError

asker = ContextVar("asker")


@pytest.fixture
def database(tmp_path):
    database = Database(f"sqlite:///{tmp_path / 'batches.sqlite3'}", timeout=30)
    with database.write_concurrently() as connection:
        connection.execute(text("CREATE TABLE note (number INTEGER)"))
    yield database
    database.close()


def note(number, then=lambda: None):
    def work(connection):
        connection.execute(text("INSERT INTO note VALUES (:number)"), {"number": number})
        then()

    return work


def stored(database):
    with database.engine.connect() as connection:
        return sorted(connection.scalars(text("SELECT number FROM note")))


def commit_together(database, works):
    """The error of each, or None. All are queued before any gets its turn."""

    def commit(number, work):
        asker.set(number)
        database.write_grouped(work)

    with ThreadPoolExecutor(len(works)) as threads:
        with database.writers.turn():
            outcomes = [threads.submit(commit, *numbered) for numbered in enumerate(works)]
            while len(database._group_commit._waiting) < len(works):
                time.sleep(0.001)
        return [outcome.exception() for outcome in outcomes]


def raising(error):
    def then():
        raise error

    return then


def test_writes_that_wait_together_share_one_commit(database):
    commits = []
    event.listen(database.engine, "commit", commits.append)
    assert commit_together(database, [note(number) for number in range(5)]) == [None] * 5
    assert stored(database) == [0, 1, 2, 3, 4]
    assert len(commits) == 1


def test_a_write_that_fails_leaves_nothing_and_cancels_no_other(database):
    refusal = ValueError()
    works = [note(0), note(1, raising(refusal)), note(2)]
    assert commit_together(database, works) == [None, refusal, None]
    assert stored(database) == [0, 2]


def test_an_outage_is_told_to_all_who_shared_the_commit(database):
    outage = UnavailableError("disk is full")
    assert commit_together(database, [note(0), note(1, raising(outage))]) == [outage, outage]
    assert stored(database) == []


def test_each_write_runs_in_the_context_of_its_own_request(database):
    seen = {}
    works = [note(n, lambda n=n: seen.update({n: asker.get()})) for n in range(3)]
    commit_together(database, works)
    assert seen == {0: 0, 1: 1, 2: 2}


def test_a_write_that_gave_up_waiting_is_not_made_later(database):
    impatient = Database(str(database.engine.url), timeout=0.01)
    with impatient.writers.turn(), pytest.raises(UnavailableError):
        impatient.write_grouped(note(1))
    impatient.write_grouped(note(2))
    impatient.close()
    assert stored(database) == [2]
