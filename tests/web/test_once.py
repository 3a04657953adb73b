"""A second press, or a retry after a lost reply, counts once and gets the first one's answer."""

import re
import sys
import zlib
from concurrent.futures import ThreadPoolExecutor
from random import Random
from secrets import token_hex
from threading import Event

import httpx
import pytest
from playwright.sync_api import expect
from sqlmodel import func, select, update

from app.db.tables.classroom import Lesson, SchoolClass
from app.db.tables.library import ScenarioSet
from app.db.tables.movelog import GameRow
from app.db.tables.server import Submission
from app.paths import TEMPLATES
from app.web import once
from tests.classroom.teacher import Teacher
from tests.helpers.admin import PASSWORD, is_logged_in
from tests.helpers.server import ServerProcess, serving
from tests.helpers.shortcuts import create_app_quickly
from tests.helpers.visitor import Visitor

NEW_PASSWORD = "tolv blå älgar simmar"


def count(database, table):
    with database.read() as session:
        return session.exec(select(func.count()).select_from(table)).one()


def lose_the_reply(request):
    return httpx.Client(verify=False, timeout=60).send(request)


def press_again_after_a_lost_reply(visitor, label):
    lose_the_reply(visitor.request_for(label))
    return visitor.press(label)


@pytest.mark.database("sqlite", "postgresql")
def test_presses_at_once_on_two_servers_start_one_lesson(visitor, database, settings, clock):
    requests = [visitor.open("/lektion").request_for("Starta en lektion")]
    other = create_app_quickly(settings, clock, Random(1))
    with serving(other) as address, ThreadPoolExecutor(6) as pool:
        headers = {"Content-Type": requests[0].headers["Content-Type"]}
        body = requests[0].content
        requests.append(httpx.Request("POST", f"{address}/lektion", headers=headers, content=body))
        replies = list(pool.map(lose_the_reply, requests * 3))
    other.state.site.database.close()
    assert (
        len({(r.status_code, r.headers["location"], r.headers["set-cookie"]) for r in replies}) == 1
    )
    assert count(database, Lesson) == 1


def test_a_changed_password_is_reported_as_changed_and_the_device_stays_in(admin):
    admin.open("/admin/losenord").fill("Nuvarande lösenord", PASSWORD)
    press_again_after_a_lost_reply(admin.fill("Nytt lösenord", NEW_PASSWORD), "Byt lösenord")
    assert admin.page.select_one(".notice.good")
    assert is_logged_in(admin)


def test_an_invitation_logs_in_and_no_secret_is_stored(admin, new_visitor, database):
    admin.open("/admin/administratorer").fill("E-postadress", "ny@example.org")
    link = admin.press("Skapa inbjudan").page.code.text
    invited = new_visitor(httpx.URL(link).path).fill("Lösenord", NEW_PASSWORD)
    field = invited.page.select_one("[name=once]")["value"]
    assert is_logged_in(press_again_after_a_lost_reply(invited, "Spara och logga in"))
    with database.read() as session:
        rows = session.exec(select(Submission)).all()
    assert len(rows) == 2
    for row in rows:
        assert field not in row.key
        with pytest.raises(zlib.error):
            zlib.decompress(row.reply[16:])


def test_a_reply_is_not_shown_again_after_a_logout(admin):
    admin.open("/admin/administratorer").fill("E-postadress", "ny@example.org")
    request = admin.request_for("Skapa inbjudan")
    link = admin.show(admin.http.send(request)).page.code.text
    admin.http.cookies.clear()
    del request.headers["Cookie"]
    assert link not in admin.http.send(request).text


def test_an_upload_counts_once_though_each_press_has_its_own_boundary(admin):
    form = admin.open("/admin/importera").page.select_one("form[enctype]")
    data = {"once": form.select_one("[name=once]")["value"]}
    files = {
        form.select_one("[type=file]")["name"]: ("a.csv", "Text;Våldstyper\nKim slår Sam.;fysiskt")
    }
    first, second = (admin.http.post(form["action"], data=data, files=files) for _press in (1, 2))
    assert first.history
    assert first.url == second.url


def test_a_copy_of_a_set_counts_once_and_a_new_page_makes_another(admin, database):
    before = count(database, ScenarioSet)
    for copies in (1, 2):
        press_again_after_a_lost_reply(admin.open("/admin/set/1"), "Kopiera setet")
        assert count(database, ScenarioSet) == before + copies


def test_other_values_are_another_submission_and_so_is_a_form_without_the_field(visitor, database):
    for name in ("Ugglorna", "Rävarna"):
        lose_the_reply(visitor.fill("Namn på lag 1", name).request_for("Starta match"))
    for _press in (1, 2):
        visitor.http.post("/")
    assert (count(database, GameRow), count(database, Submission)) == (4, 2)


def test_a_refused_form_can_be_sent_again(visitor, database):
    lose_the_reply(visitor.fill("Namn på lag 1", "x" * 99).request_for("Starta match"))
    assert count(database, Submission) == 0


def test_a_form_that_was_saved_but_never_answered_is_not_done_twice(visitor, database, clock):
    lose_the_reply(visitor.request_for("Starta match"))
    with database.write() as session:
        session.exec(update(Submission).values(reply=None))
    clock.advance(minutes=2)
    assert visitor.press("Starta match").heading == "Formuläret har redan kommit fram"
    assert count(database, GameRow) == 1


# The server is killed after it has claimed the form, and before the route has stored anything.
DIES_IN_MID_FORM = """
import os, signal
from app.__main__ import run
from app.web.quota import StorageQuota
StorageQuota.admit = lambda *_, **__: os.kill(os.getpid(), signal.SIGKILL)
run()
"""


@pytest.mark.process
def test_a_form_that_a_killed_server_had_not_saved_is_simply_done_on_a_retry(settings):
    with ServerProcess(settings, command=(sys.executable, "-c", DIES_IN_MID_FORM)) as dying:
        form = Visitor(dying.address).open("/").request_for("Starta match")
        with pytest.raises(httpx.TransportError):
            lose_the_reply(form)
    with ServerProcess(settings) as server:
        visitor, kind = Visitor(server.address), {"Content-Type": form.headers["Content-Type"]}
        assert visitor.show(visitor.http.post("/", content=form.read(), headers=kind)).scores == [
            0,
            0,
        ]


@pytest.mark.database("sqlite", "postgresql")
def test_a_slow_request_that_a_copy_has_overtaken_stores_nothing(app, visitor, database, clock):
    arrived, go_on = Event(), Event()

    @app.post("/slow")
    def slow():
        if not arrived.is_set():
            arrived.set()
            go_on.wait(60)
        with database.write() as session:
            session.add(ScenarioSet(slug=token_hex(), name="Långsamt"))

    before, form = count(database, ScenarioSet), {"once": "x" * 16}
    with ThreadPoolExecutor() as thread:
        first = thread.submit(visitor.http.post, "/slow", data=form)
        arrived.wait(60)
        clock.advance(seconds=5)
        assert visitor.http.post("/slow", data=form).status_code == 200
        go_on.set()
        assert first.result().status_code == 409
    assert visitor.http.post("/slow", data=form).status_code == 200
    assert count(database, ScenarioSet) == before + 1


def test_a_resent_form_makes_no_second_class_when_another_cookie_has_changed(visitor, database):
    visitor.http.cookies.set("display", "125.system.system")
    lose_the_reply(visitor.open("/klass").fill("Klassens namn", "5A").request_for("Skapa klass"))
    visitor.http.cookies.set("display", "150.system.system")
    assert "5A" in visitor.press("Skapa klass").heading
    assert count(database, SchoolClass) == 1


def test_a_resent_form_does_not_give_back_a_key_that_the_device_has_forgotten(new_visitor):
    teacher = Teacher(new_visitor)
    borrower = new_visitor(teacher.link)
    form = borrower.request_for("Spara")
    borrower.show(borrower.http.send(form)).follow("Glöm på den här enheten")
    borrower.press("Ja, glöm på den här enheten")
    kind = {"Content-Type": form.headers["Content-Type"]}
    assert borrower.http.post(form.url, content=form.read(), headers=kind).status_code == 409
    assert borrower.open(teacher.address).status == 403


def test_only_the_latest_submissions_are_kept(visitor, database, clock, monkeypatch):
    monkeypatch.setattr(once, "MOST_KEPT", 1)
    for _match in range(4):
        visitor.open("/").press("Starta match")
    assert count(database, Submission) == 2
    clock.now += once.KEEP
    visitor.open("/").press("Starta match")
    assert count(database, Submission) == 1


def test_only_the_macros_write_a_post_form():
    """One that is written by hand has no `once` field, and a double tap would count twice."""
    by_hand = re.compile(r"""(?i)method=["']?post|<form\b[^>]*hx-post""")
    writers = [
        path for path in TEMPLATES.rglob("*.html") if by_hand.search(path.read_text("utf-8"))
    ]
    assert writers == [TEMPLATES / "web/components.html"]


def test_a_second_tap_before_the_reply_starts_one_lesson(tablet, database):
    tablet.goto("/lektion")
    button = tablet.get_by_role("button", name="Starta en lektion")
    # The first tap reaches the server, and the page stays as it does while a reply is on its way.
    tablet.route("**/lektion", swallow_the_reply, times=1)
    with tablet.expect_response("**/lektion"):
        button.tap()
    tablet.context.clear_cookies()
    button.tap()
    expect(tablet.locator("[data-lesson-code]").first).to_be_visible()
    assert count(database, Lesson) == 1


@pytest.mark.parametrize("start", ["Ishavsspelet", "a table"])
def test_a_second_tap_while_the_next_page_loads_starts_one_game(tablet, visitor, database, start):
    if start == "a table":
        lesson = visitor.open("/lektion").press("Starta en lektion").page
        code = lesson.select_one("[data-lesson-code]")["data-lesson-code"]
        tablet.goto(f"/ga-med?kod={code}")
        tablet.get_by_role("button", name="Gå med").press("Enter")
    else:
        tablet.goto("/ishavsspelet")
    button = tablet.get_by_role("button", name=re.compile("Starta (match|spelet)"))
    game = re.compile("/(match|spel)/[^/]+$")
    # After a 204 the browser keeps the old page, as it does while the next is on its way.
    tablet.route(game, lambda route: route.fulfill(status=204), times=1)
    with tablet.expect_response(game):
        button.tap()
    button.tap()
    tablet.wait_for_url(game)
    assert count(database, GameRow) == 1


def swallow_the_reply(route):
    route.fetch(max_redirects=0)
    route.fulfill(status=204)


def test_an_order_tapped_twice_counts_once_and_polling_goes_on(tablet, visitor):
    tablet.goto("/lektion")
    tablet.get_by_role("button", name="Starta en lektion").tap()
    code = tablet.locator("[data-lesson-code]").first.get_attribute("data-lesson-code")
    visitor.fill("Lektionskod", code).press("Gå med", "Starta match")
    held = []
    tablet.route(tablet.url, lambda route: held.append(route), times=1)
    for _tap in (1, 2):
        tablet.get_by_role("button", name="Pausa alla bord").tap()
    held[0].continue_()
    expect(tablet.get_by_role("button", name="Fortsätt spela")).to_be_visible()
    with tablet.expect_response(lambda reply: reply.request.method == "GET"):
        assert "Titta upp!" in visitor.reload().page.get_text()
    assert tablet.locator("main").count() == 1
