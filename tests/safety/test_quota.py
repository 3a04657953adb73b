from types import SimpleNamespace

import pytest

from app.db import space
from app.web import quota
from app.web.network import subscriber
from app.web.quota import MEGABYTE
from tests.helpers.admin import add_admin, is_logged_in, log_in
from tests.helpers.lesson import Class, queries
from tests.helpers.plans import write_own

FULL = "Det är fullt här just nu"
TOO_MANY = "Ert nätverk har startat väldigt många spel i dag"
ONLY_FINISH = "nu går spelet bara att avsluta"


@pytest.fixture
def settings(settings):
    limits = {"starts_per_day": 14, "max_database_mb": 100, "trusted_proxies": "127.0.0.1"}
    return settings.model_copy(update=limits)


@pytest.fixture
def grow_to(monkeypatch):
    def pretend(megabytes):
        monkeypatch.setattr(
            quota, "measure_space", lambda _: space.Space(megabytes * MEGABYTE, None)
        )

    return pretend


def every_start(lesson, visitor):
    return [
        visitor.open("/").press("Starta match").heading,
        visitor.open("/ishavsspelet").press("Starta spelet").heading,
        lesson.join().heading,
        refusal_or_heading(visitor.open("/lektion").press("Starta en lektion")),
    ]


def refusal_or_heading(visitor):
    refusal = visitor.page.select_one("[role=alert] li")
    return refusal.text.partition(".")[0] if refusal else visitor.heading


def test_a_lesson_or_a_scenario_with_no_room_keeps_what_was_typed(visitor, grow_to):
    grow_to(100)
    visitor.open("/lektion").fill("Lektionens namn (frivilligt)", "Måndag")
    assert FULL in visitor.press("Starta en lektion").text
    assert visitor.field("Lektionens namn (frivilligt)")["value"] == "Måndag"
    assert FULL in write_own(visitor, "Mitt eget.").text
    assert visitor.field("Scenario").text == "Mitt eget."


def test_a_plan_with_no_room_keeps_what_was_typed(visitor, new_visitor, grow_to):
    visitor.open("/lektionsplaner").press("Gör en plan från början")
    grow_to(120)
    assert new_visitor("/lektionsplaner").press("Gör en plan från början").heading == FULL
    assert FULL in visitor.fill("Mål", "Mitt mål.").press("Spara").text
    assert visitor.field("Mål").text == "Mitt mål."


def test_one_address_has_a_daily_allowance_that_costs_nobody_else(visitor, new_visitor, clock):
    lesson = Class(new_visitor("/lektion"), new_visitor)
    running = lesson.join()
    assert [heading == TOO_MANY for heading in every_start(lesson, visitor)] == [0, 0, 0, 1]
    assert every_start(lesson, visitor) == [TOO_MANY] * 4
    assert running.press("Dra scenario").scenario
    elsewhere = {"X-Forwarded-For": "192.0.2.7"}
    assert visitor.open("/").press("Starta match", headers=elsewhere).scores == [0, 0]
    clock.advance(days=1)
    assert visitor.open("/").press("Starta match").scores == [0, 0]


def test_an_ipv6_subscriber_counts_as_one_address():
    assert subscriber("2001:db8:0:1::1") == subscriber("2001:db8:0:1:ffff::2%eth0")
    assert subscriber("2001:db8:0:1::1") != subscriber("2001:db8:0:2::1")
    assert subscriber("::ffff:192.0.2.7") == subscriber("192.0.2.7") != subscriber("192.0.2.8")


def test_a_full_database_takes_no_new_games_but_play_and_login_go_on(
    visitor, new_visitor, database, grow_to, caplog
):
    lesson = Class(new_visitor("/lektion"), new_visitor)
    grow_to(99)
    running = lesson.join()
    assert "storage level=low used_mb=99" in caplog.text
    grow_to(109)
    assert every_start(lesson, visitor) == [FULL] * 4
    assert running.press("Dra scenario", "Lyckades").scores == [2, 0]
    grow_to(111)
    add_admin(database)
    assert is_logged_in(log_in(visitor.open("/admin")))


def test_a_margin_later_games_can_only_be_finished(new_visitor, grow_to, monkeypatch):
    monkeypatch.setattr(quota, "MOVES_BETWEEN_MEASURES", 1)
    ishav = new_visitor("/ishavsspelet").press("Starta spelet")
    match = new_visitor().press("Starta match")
    grow_to(111)
    match.press("Dra scenario", "Lyckades").tick("Fysiskt").press("Svara")
    assert ONLY_FINISH in match.press("Nästa lags tur").text
    assert match.show(match.http.post(match.response.url, data={"seen": 3, "action": "end"})).result

    def tap(**fields):
        return ishav.show(ishav.http.post(ishav.response.url, data=fields))

    assert tap(seen=0, action="end").status == 200
    assert ONLY_FINISH in tap(seen=1, action="undo").text
    grow_to(50)
    assert tap(seen=1, action="undo").status == 200


def test_an_ordinary_tap_measures_nothing(visitor, database):
    visitor.press("Starta match")
    with queries(database) as statements:
        visitor.press("Dra scenario")
    assert not [sql for sql in statements if "pragma_" in sql or "pg_database_size" in sql]


@pytest.mark.database("sqlite")
def test_new_games_leave_some_of_the_disk_free(visitor, monkeypatch):
    for megabytes, refused in ((190, True), (210, False)):
        disk = SimpleNamespace(free=megabytes * MEGABYTE)
        monkeypatch.setattr(space.shutil, "disk_usage", lambda _, disk=disk: disk)
        assert (visitor.open("/").press("Starta match").heading == FULL) is refused


def test_the_measure_follows_what_is_stored(database):
    with database.write_concurrently() as connection:
        before = space.measure_space(connection).used
        connection.exec_driver_sql("CREATE TABLE ballast (text CHAR(1000))")
        connection.exec_driver_sql(
            "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 1000) "
            f"INSERT INTO ballast SELECT '{'x' * 1000}' FROM n"
        )
        grown = space.measure_space(connection).used - before
        connection.exec_driver_sql("DROP TABLE ballast")
    assert MEGABYTE <= grown < 2 * MEGABYTE
