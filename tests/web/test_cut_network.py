"""Each step loses its request, and then its reply, before it gets through. It counts once."""

import pytest
from playwright.sync_api import Error as PlaywrightError
from playwright.sync_api import expect
from sqlmodel import func, select

from app.db.tables.classroom import Lesson, LessonTable
from app.db.tables.movelog import GameRow, MoveRow
from tests.helpers.board import taps_for_best_move
from tests.helpers.engines import Chromium, WebKit
from tests.helpers.library import add_set, scenario
from tests.helpers.server import wait_until
from tests.helpers.wifi import wifi_to

pytestmark = pytest.mark.browser
NO_CONTACT = "!document.getElementById('offline').hidden"
IS_WAITING = "!!document.querySelector('.htmx-request:not([data-background])')"
SCORES = "[...document.querySelectorAll('[data-team-score]')].map((score) => +score.textContent)"
TURN = ("Dra scenario", "Lyckades", "Fysiskt", "Svara")


@pytest.fixture
def wifi(address, database):
    add_set(database, [scenario(number) for number in range(1, 6)])
    with wifi_to(address) as wifi:
        yield wifi


@pytest.fixture(params=["chromium", "webkit"])
def browser(request, wifi):
    if request.param == "chromium":
        return Chromium(request.getfixturevalue("new_tablet")(wifi.address))
    return WebKit(request.getfixturevalue("webkit"), wifi.address)


def rows(database, *tables):
    with database.read() as session:
        return [session.exec(select(func.count()).select_from(table)).one() for table in tables]


def cut_during(wifi, browser, tap):
    """The browser is told that it is online again, which spares the test three seconds a retry."""

    def retry():
        browser.run("dispatchEvent(new Event('online'))")

    browser.wait_for("!void document.querySelector('.tap-shield')?.remove()")
    wifi.loses = "requests"
    tap()
    browser.wait_for(f"{NO_CONTACT} && !{IS_WAITING}")
    wifi.loses, wifi.lost = "replies", []
    retry()
    wait_until(lambda: "replies" in wifi.lost)
    browser.wait_for(f"{NO_CONTACT} && !{IS_WAITING}")
    wifi.loses = None
    retry()
    browser.wait_for(f"!{NO_CONTACT}")


def press_through_cuts(wifi, browser, *labels):
    for label in labels:
        if label in ("Fysiskt", "Mer"):  # they need no network
            browser.press(label)
        else:
            cut_during(wifi, browser, lambda label=label: browser.press(label))


def start_match(wifi, browser):
    press_through_cuts(wifi, browser, "Starta match")
    browser.wait_for("!!document.querySelector('[data-team-score]')")


def send_through_cuts(wifi, page, label):
    """A form that loads a whole page gets the browser's own error page, which is reloaded."""
    wifi.loses = "requests"
    with page.expect_event("framenavigated"):
        page.get_by_role("button", name=label, exact=True).tap()
    page.wait_for_load_state()
    wifi.loses = "replies"
    with page.expect_event("framenavigated"), pytest.raises(PlaywrightError, match="net::ERR"):
        page.reload()
    page.wait_for_load_state()
    wifi.loses = None
    page.reload()


def test_a_whole_match(wifi, new_tablet, database):
    browser = Chromium(new_tablet(wifi.address))
    browser.open("/")
    start_match(wifi, browser)
    creature, hand_over = "Vi besegrade en varelse", "Nästa lags tur"
    steps = [
        *(creature, "Ångra", creature, *TURN, hand_over),
        *("Dra scenario", "Byt scenario", "Misslyckades", "Fysiskt", "Svara", hand_over),
        *(creature, *TURN, hand_over, "Mer", "+1", hand_over),
        *(*TURN, "Visa resultatet"),
    ]
    press_through_cuts(wifi, browser, *steps)
    assert browser.run(SCORES) == [12, 1]
    assert browser.run("document.querySelector('[data-result]').dataset.result") == "1"
    moves = [step for step in steps if step not in ("Fysiskt", "Mer")]
    assert rows(database, GameRow, MoveRow) == [1, len(moves)]


def test_a_whole_lesson(wifi, new_tablet, database):
    teacher, tablet = new_tablet(wifi.address), new_tablet(wifi.address)
    facilitator, table = Chromium(teacher), Chromium(tablet)

    def order(label, news):
        press_through_cuts(wifi, facilitator, label)
        tablet.evaluate("document.dispatchEvent(new Event('visibilitychange'))")  # polls at once
        expect(tablet.locator("#lesson-bar > p")).to_contain_text(news, timeout=30_000)

    teacher.goto("/lektion")
    send_through_cuts(wifi, teacher, "Starta en lektion")
    code = teacher.locator("[data-lesson-code]").get_attribute("data-lesson-code")
    tablet.goto("/")
    tablet.get_by_label("Lektionskod").fill(code)
    send_through_cuts(wifi, tablet, "Gå med")
    start_match(wifi, table)
    cut_during(wifi, table, tablet.get_by_role("button", name="Kalla på spelledaren").tap)
    facilitator.wait_for_text("Kallar på dig")
    press_through_cuts(wifi, facilitator, "Klart")
    order("Pausa alla bord", "Paus")
    press_through_cuts(wifi, facilitator, "Fortsätt spela")
    order("Varna: snart slut", "snart slut")
    press_through_cuts(wifi, table, *TURN)
    order("Avsluta lektionen", "Tiden är slut")
    teacher.reload()
    expect(teacher.locator("[data-team-score]")).to_have_text(["3", "0"])
    assert rows(database, Lesson, LessonTable, GameRow, MoveRow) == [1, 1, 1, 3]


def test_the_board(wifi, browser, database):
    def click(selector):
        browser.run(f"document.querySelector({selector!r}).click()")

    browser.open("/")
    browser.press("På skärmen")
    start_match(wifi, browser)
    moves = 0
    while browser.run(SCORES) == [0, 0] or moves < 6:
        prompts = browser.run("document.querySelector('[data-prompts]')?.dataset.prompts")
        *choices, move = (prompts and taps_for_best_move(prompts)) or [None]
        for choice in choices:
            click(f"[value={choice}]")
        browser.run("document.querySelector('[value=physical]')?.click()")
        onwards = "main :is([value=solve], [value=answer], [value^=next]):not(.swap)"
        selector = f"[value={move}]" if move else onwards
        cut_during(wifi, browser, lambda selector=selector: click(selector))
        moves += not browser.run("!!document.querySelector('.swapping')")  # it only asks
        assert rows(database, MoveRow) == [moves]


def test_a_lost_point_is_there_after_another_page_and_back(wifi, browser, database):
    browser.open("/")
    start_match(wifi, browser)
    wifi.loses = "requests"
    browser.press("Vi besegrade en varelse")
    browser.wait_for(NO_CONTACT)
    wifi.loses = None
    browser.open("/regler")
    wait_until(lambda: rows(database, MoveRow) == [1])
    browser.back()
    browser.wait_for(f"String({SCORES}) == '1,0' && !{NO_CONTACT}")
    assert rows(database, MoveRow) == [1]
