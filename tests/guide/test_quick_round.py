from datetime import timedelta

import pytest
from playwright.sync_api import expect
from sqlmodel import col, select, update

from app.db.tables.library import Scenario, ScenarioSet
from tests.helpers.browser import LANDSCAPE, PHONE, assert_accessible, overflow
from tests.helpers.engines import WebKit, open_webkit
from tests.helpers.lesson import Class
from tests.helpers.library import LONGEST, LONGEST_TRANSLATED, add_set, scenario, translate
from tests.helpers.server import serving, wait_until
from tests.helpers.visitor import Visitor

PLACES = ("canteen", "bus", "pitch")
DECK = [scenario(n, place=place, direct_then=f"Sedan {n}.") for n, place in enumerate(PLACES)]
TEXTS = {each.text for each in DECK}
SENSITIVE = [scenario(7, required=("sexual",)), scenario(8, topics=("grooming",))]
IS_KEPT = "caches.match(location.href, { ignoreVary: true }).then(Boolean)"


@pytest.fixture
def set_id(database):
    """The youngest set, and the last in the list."""
    return add_set(database, DECK + SENSITIVE, min_age=7, max_age=9, position=99)


def withdraw(database, set_id, *keys):
    with database.write() as session:
        chosen = (col(Scenario.set_id) == set_id, col(Scenario.key).in_(keys))
        session.exec(update(Scenario).where(*chosen).values(removed=True))


def play(page, scenarios):
    """The texts that were dealt, each practised with its picture in view."""
    texts = []
    for _ in range(scenarios):
        texts.append(page.locator("[data-scenario]").inner_text())
        page.wait_for_function("() => document.querySelector('[data-place]').naturalWidth > 0")
        page.get_by_label("Direkt aktion").tap()
        page.locator(".then summary:visible").tap()
        expect(page.locator("[data-follow-up]:visible")).to_have_text(f"Sedan {texts[-1][-2]}.")
        page.get_by_text("Visa ett exempel").tap()
        expect(page.locator("[data-example]:visible")).to_have_text("Säg stopp.")
        page.get_by_role("button", name="Nästa").tap()
    return texts


def test_it_is_one_press_away_and_deals_all_of_the_youngest_set_but_the_sensitive(set_id, visitor):
    first = visitor.open("/").follow("Snabbrunda").scenario
    assert not [each for each in SENSITIVE if each.text in visitor.response.text]
    dealt = [first, *(visitor.press("Nästa").scenario for _ in DECK)]
    assert (set(dealt), dealt[-1]) == (TEXTS, first)
    assert (visitor.scores, "116 111" in visitor.text) == ([], True)
    assert len(visitor.page.select("[data-scenario]")) == 1  # without a script, no deck is sent


def test_another_set_can_be_chosen_and_one_that_is_gone_gives_the_first(set_id, visitor):
    assert visitor.open("/snabbrunda").follow("Gymnasiet 16–19 år").scenario not in TEXTS
    assert "Byt scenarioset: Gymnasiet" in visitor.press("Nästa").text
    assert visitor.open("/snabbrunda?set=borta&played=999").scenario in TEXTS


def test_a_set_with_only_sensitive_scenarios_is_passed_over(database, visitor):
    add_set(database, SENSITIVE, min_age=7)
    assert "Byt scenarioset: Skolan" in visitor.open("/snabbrunda").text


def test_with_nothing_published_it_says_so_and_still_shows_whom_to_talk_to(database, visitor):
    with database.write() as session:
        for each in session.exec(select(ScenarioSet)):
            each.published = False
    assert "inga scenarier" in visitor.open("/snabbrunda").heading
    assert "116 111" in visitor.text


def test_once_open_it_is_played_with_the_network_off(set_id, address, new_tablet):
    page = new_tablet(address, PHONE, service_workers="block")  # as over plain HTTP
    page.goto("/snabbrunda", wait_until="networkidle")
    page.context.set_offline(True)
    assert set(play(page, 3)) == TEXTS
    expect(page.locator("[data-scenario]")).to_be_focused()


def test_the_kept_copy_holds_neither_a_lessons_pause_nor_its_match(set_id, app, new_tablet):
    with serving(app) as address:
        lesson = Class(Visitor(address).open("/lektion"), lambda: Visitor(address).open("/"))
        match = lesson.join().response.url.path
        lesson.order("Pausa alla bord")
        page = new_tablet(address, PHONE)
        page.goto(match)
        page.goto("/snabbrunda")
        assert match in page.content()
        wait_until(lambda: page.evaluate(IS_KEPT))
    page.reload()
    assert match not in page.content()
    assert set(play(page, 3)) == TEXTS


def test_it_opens_again_with_the_server_gone_and_asks_for_contact_after_thirty_days(
    set_id, app, new_tablet
):
    with serving(app) as address:
        page = new_tablet(address, PHONE)
        page.goto("/snabbrunda")
        first = page.locator("[data-scenario]").inner_text()
        wait_until(lambda: page.evaluate(IS_KEPT))
        scope = page.evaluate("navigator.serviceWorker.ready.then((worker) => worker.scope)")
        assert scope == f"{address}/snabbrunda"
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.context.set_offline(True)
    now = page.evaluate("Date.now()") / 1000
    page.clock.set_fixed_time(now + timedelta(days=29).total_seconds())
    page.reload()
    assert {first, *play(page, 2)} == TEXTS
    page.clock.set_fixed_time(now + timedelta(days=31).total_seconds())
    page.reload()
    expect(page.get_by_role("heading", level=1)).to_have_text("Snabbrundan behöver kontakt")
    expect(page.locator("[data-scenario]")).to_have_count(0)
    expect(page.get_by_text("116 111")).to_be_visible()
    assert_accessible(page)


@pytest.mark.browser
def test_in_webkit_too_it_opens_again_with_the_server_gone(set_id, app):
    scenario_text = "document.querySelector('[data-scenario]').textContent"
    with open_webkit() as driver:
        with serving(app) as address:
            browser = WebKit(driver, address)
            browser.open("/snabbrunda")
            browser.wait_for("navigator.serviceWorker.controller")
            first = browser.run(scenario_text)
        driver.refresh()
        second = browser.run(scenario_text)
        browser.press("Direkt aktion", "Och sedan?")
        browser.wait_for_text(f"Sedan {second[-2]}.")
        browser.press("Nästa")
        browser.wait_for("document.querySelector('[data-place]').naturalWidth > 0")
        assert {first, second, browser.run(scenario_text)} == TEXTS


def test_an_open_page_and_its_kept_copy_take_the_librarys_changes_at_contact(
    set_id, database, tablet
):
    tablet.goto("/snabbrunda")
    wait_until(lambda: tablet.evaluate("navigator.serviceWorker.controller !== null"))
    tablet.context.set_offline(True)
    withdraw(database, set_id, "s0", "s1")
    with tablet.expect_request_finished(lambda request: request.url.endswith("/snabbrunda")):
        tablet.context.set_offline(False)
    kept = "caches.match(location.href, { ignoreVary: true }).then((copy) => copy.text())"
    wait_until(lambda: DECK[0].text not in tablet.evaluate(kept))
    tablet.get_by_role("button", name="Nästa").tap()
    assert play(tablet, 2) == [DECK[2].text] * 2


@pytest.mark.parametrize("viewport", [LANDSCAPE, PHONE], ids=["tablet", "phone"])
def test_it_is_accessible_and_keeps_a_chosen_language(database, address, new_tablet, viewport):
    translate(database, add_set(database, [LONGEST] * 2, min_age=7), **LONGEST_TRANSLATED)
    page = new_tablet(address, viewport)
    page.goto("/snabbrunda")
    page.get_by_role("link", name="العربية").tap()
    page.get_by_role("button", name="Nästa").tap()
    page.get_by_label("Distraktion").tap()
    page.locator(".then summary:visible").tap()
    page.get_by_text("Visa ett exempel").tap()
    expect(page.locator(".follow-up [lang=ar]:visible")).to_have_count(1)
    assert overflow(page)[0] == 0
    assert_accessible(page)
