from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import httpx
import pytest
from sqlalchemy import text
from sqlalchemy.exc import DBAPIError

from app.db import UnavailableError
from tests.faults.outages import assert_asked_to_try_again, health, locked
from tests.helpers.browser import assert_accessible, scores, tap


@contextmanager
def out_of_pages(database):
    """SQLite's own answer to a full disk, on the writer's connection."""
    with database.engine.connect() as connection:
        connection.exec_driver_sql("VACUUM")
    with database.write_concurrently() as connection:
        connection.exec_driver_sql("PRAGMA max_page_count = 1")
    yield
    database.close()


@pytest.mark.database("sqlite")
def test_what_was_typed_survives_the_page_as_text(visitor, database):
    name = '"><b>Räv & Ö'
    request = visitor.request_for("Starta match")
    form = dict(httpx.QueryParams(request.read().decode())) | {"name_1": name}
    del form["once"]  # so that each post is a new match
    with out_of_pages(database):
        for _match in range(20):  # until no page has room left
            if visitor.show(visitor.http.post(request.url, data=form)).status != 200:
                break
        assert_asked_to_try_again(visitor)
        assert visitor.response.headers["Retry-After"] == "3"
        assert health(visitor) == 503
    assert visitor.press("Försök igen").heading == f"{name}, er tur!"


@pytest.mark.database("postgresql")
def test_a_page_that_could_not_be_read_offers_to_load_again(visitor, postgres):
    with postgres.stopped():
        assert_asked_to_try_again(visitor.open("/hjalp"))
    assert visitor.page.find("a", string="Försök igen")["href"] == ""
    assert visitor.reload().status == 200


@pytest.mark.database("postgresql")
def test_a_child_who_opens_the_help_page_is_still_told_whom_to_call(visitor, postgres):
    with postgres.stopped():
        assert "Ring 112 om någon är i fara." in visitor.open("/hjalp").text
        assert "Ring 112" not in visitor.open("/spelledare").text


@pytest.mark.database("postgresql")
def test_a_password_is_not_put_in_the_page(visitor, postgres):
    visitor.open("/admin")
    visitor.page.select_one("[type=password]")["value"] = "sju gula tranor"
    with postgres.stopped():
        assert_asked_to_try_again(visitor.press("Logga in"))
    assert "tranor" not in visitor.response.text
    assert "bakåtknapp" in visitor.text


def test_writers_do_not_queue_up_behind_a_lock(settings, database):
    """Were each to wait its turn out, 400 would take ten turns at the lock, or more."""
    reached_the_lock = []

    def write(_number):
        with (
            pytest.raises(UnavailableError) as refusal,
            database.write_concurrently() as connection,
        ):
            connection.execute(text("DELETE FROM move"))
        reached_the_lock.append(refusal.value.__cause__ is not None)

    with locked(settings), ThreadPoolExecutor(40) as threads:
        list(threads.map(write, range(400)))
    writers_a_turn = 1 if database.is_sqlite else 7
    assert 0 < sum(reached_the_lock) <= 4 * writers_a_turn


def test_a_mistake_in_our_sql_is_not_taken_for_an_outage(database):
    with pytest.raises(DBAPIError), database.write_concurrently() as connection:
        connection.execute(text("SELECT * FROM no_such_table"))


def test_the_page_sends_the_tap_again_in_a_browser_without_javascript(
    settings, address, new_tablet
):
    tablet = new_tablet(address, java_script_enabled=False)
    tablet.goto("/")
    tap(tablet, "Starta match")
    with locked(settings):
        tap(tablet, "Vi besegrade en varelse")
    tap(tablet, "Försök igen")
    assert scores(tablet) == [1, 0]


def test_the_page_is_accessible(settings, tablet):
    tablet.goto("/")
    with locked(settings):
        tablet.evaluate("document.querySelector('form:has([name=name_1])').submit()")
        tablet.get_by_role("heading", name="Det går inte just nu").wait_for()
    assert_accessible(tablet)
