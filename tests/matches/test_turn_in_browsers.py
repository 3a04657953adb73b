"""A match's scenarios in Chromium and WebKit, in every way to play and with Arabic shown."""

from itertools import product

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from app import rules
from app.matches.log import MATCHES
from tests.helpers.browser import LANDSCAPE, PHONE, PORTRAIT, WCAG, tap
from tests.helpers.engines import Chromium, WebKit, open_webkit
from tests.helpers.library import LONGEST, LONGEST_TRANSLATED, add_set, translate
from tests.helpers.server import wait_until

pytestmark = pytest.mark.browser

SIZES = {"landscape": LANDSCAPE, "portrait": PORTRAIT, "phone": PHONE}
WAYS_TO_PLAY = ("Med spelet på bordet", "På skärmen", "Spela utan kort")
SHOWN = "[...document.querySelectorAll({!r})].filter((each) => each.getClientRects().length)"
OVERFLOW = """(({ scrollWidth, clientWidth, scrollHeight, clientHeight }) =>
    [scrollWidth - clientWidth, scrollHeight - clientHeight])(document.documentElement)"""


@pytest.fixture(autouse=True)
def _longest_deck(database):
    deck = [LONGEST.changed(place=place) for place in ("canteen", "bus")]
    translate(database, add_set(database, deck), **LONGEST_TRANSLATED)


@pytest.fixture(scope="module")
def webkit():
    with open_webkit() as driver:
        yield driver


@pytest.fixture(params=["chromium", "webkit"])
def browser(request, address, size):
    if request.param == "chromium":
        return Chromium(request.getfixturevalue("new_tablet")(address, SIZES[size]))
    driver, (width, height) = request.getfixturevalue("webkit"), SIZES[size].values()
    toolbar = driver.get_window_size()["height"] - driver.execute_script("return innerHeight")
    width = max(width, 450)  # its window goes no narrower
    driver.set_window_size(width, height + toolbar)
    wait_until(lambda: driver.execute_script("return [innerWidth, innerHeight]") == [width, height])
    return WebKit(driver, address)


def draw_a_scenario(table, database):
    """Over HTTP, and on the board with the first card that can: it has tests of its own."""
    while not table.reload().page.select("[data-scenario]"):
        game = MATCHES.load(database, table.response.url.path.rpartition("/")[2])
        action = "draw" if rules.Action.DRAW in rules.legal_actions(game.state) else "next-keep"
        for play in rules.legal_plays(game.state, rules.Action.DRAW)[:1]:
            action = f"draw-{play.card}-{play.square}-{play.target}"
        table.http.post(table.response.url, data={"seen": game.moves, "action": action})


def axe_violations(browser):
    if not browser.run("!!window.axe"):
        browser.run(f"(() => {{ {AXE_SCRIPT} }})()")
    browser.run("document.getAnimations().forEach((animation) => animation.finish())")
    browser.run(f"""void (window.found = null, axe.run({{ runOnly: {WCAG} }}).then((results) =>
        (window.found = results.violations.map((each) => each.id + each.nodes[0].html))))""")
    browser.wait_for("window.found !== null")
    return browser.run("window.found")


@pytest.mark.parametrize(
    ("way", "size"),
    # Upright with the box alone, whose buttons have the longest hints.
    [*product(WAYS_TO_PLAY, ("landscape", "phone")), (WAYS_TO_PLAY[0], "portrait")],
)
def test_every_screen_of_a_scenario_fits_and_has_no_axe_violation(
    browser, visitor, database, way, size
):
    def look(selector):
        browser.wait_for(f"{SHOWN.format(f'{selector} [lang=ar]')}.length > 0")
        sideways, down = browser.run(OVERFLOW)
        assert (selector, sideways, 0 if size == "phone" else down) == (selector, 0, 0)
        assert axe_violations(browser) == []

    table = visitor.open("/").tick(way).press("Starta match")
    draw_a_scenario(table, database)
    browser.open(f"/oversattning?code=ar&back={table.response.url.path}")
    look(".ask")
    browser.press("Direkt aktion")
    look(".say")
    browser.press("Och sedan?")
    look(".again")
    browser.press("Lyckades")
    look(".described")
    browser.press("Fysiskt", "Svara")
    look(".examples")

    draw_a_scenario(table, database)
    browser.open(table.response.url.path)
    browser.press("English", "العربية")  # a choice that the script carries from screen to screen
    browser.press("Kooperation", "Misslyckades", "Vad betyder orden?")
    look(".meanings")
    browser.press("Fysiskt", "Svara")
    browser.wait_for_text("Bra att ni försökte!")
    browser.press("Mer", "Avsluta matchen")
    look(".to-try")
    counts = "[...document.querySelectorAll('[data-tried]')].map((each) => each.dataset.tried)"
    assert browser.run(counts) == ["1", "0", "1", "0"]


@pytest.mark.parametrize("javascript", [True, False])
def test_the_beats_come_one_at_a_time_and_take_no_request(address, new_tablet, javascript):
    page = new_tablet(address, java_script_enabled=javascript)
    page.goto("/")
    for label in ("Starta match", "Dra scenario"):
        tap(page, label)
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    beats = page.locator(".say:visible, [data-follow-up]:visible, .again:visible")
    solve = page.get_by_role("button", name="Lyckades", exact=True)
    expect(beats).to_have_count(0)
    expect(solve).to_have_css("background-color", "rgba(0, 0, 0, 0)")
    page.get_by_label("Kooperation").tap()
    expect(beats).to_contain_text(["Vem ber ni om hjälp?"])
    page.locator(".then summary:visible").tap()
    expect(beats).to_contain_text(["Vem ber ni", LONGEST.cooperate_then, "Vad gör ni nu?"])
    expect(solve).to_have_css("background-color", "rgb(81, 67, 196)")
    page.get_by_label("Distraktion").tap()
    expect(beats).to_have_count(1)
    assert [url for url in requests if "/static/" not in url] == []
    tap(page, "Lyckades")
    page.get_by_label("Fysiskt").tap()
    tap(page, "Svara")
    expect(page.locator("[data-example]").first).to_have_attribute("data-example", "distract")


def test_the_chosen_way_survives_a_reload_and_an_undo_but_not_another_scenario(tablet):
    tablet.goto("/")
    for label in ("Starta match", "Dra scenario"):
        tap(tablet, label)
    tablet.get_by_label("Kooperation").tap()
    tablet.reload()
    for label in ("Lyckades", "Ångra"):
        tap(tablet, label)
    expect(tablet.get_by_label("Kooperation")).to_be_checked()
    tap(tablet, "Byt scenario")
    expect(tablet.get_by_label("Kooperation")).not_to_be_checked()
