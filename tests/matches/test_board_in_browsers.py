"""The board by touch, by keyboard and on paper."""

import re
import shutil
import subprocess
from collections import Counter

import pytest
from axe_playwright_python.sync_playwright import Axe
from bs4 import BeautifulSoup
from playwright.sync_api import expect
from selenium.webdriver.common.by import By

from app.db.tables.library import Character
from app.library.lists import in_use
from app.matches.board.deck import read_board_deck
from app.paths import STATIC
from app.rules import Strategy
from app.rules.challenge import Bonus
from tests.helpers.board import creature, scenario_card, start_arranged, taps_for_best_move
from tests.helpers.browser import LANDSCAPE, PHONE, PORTRAIT, assert_accessible, overflow, tap
from tests.helpers.engines import open_webkit
from tests.helpers.library import add_set, scenario
from tests.helpers.server import wait_until

SEEN = "document.querySelector('[name=seen]')?.value"
PROMPTS = "document.querySelector('[data-prompts]')?.dataset.prompts"
ONWARDS = "main :is([value=solve], [value=answer], [value=result], [value^=next]):not(.swap)"
SKIP_MOTION = "document.getAnimations().forEach((animation) => animation.finish())"
AFTER_PAINT = "requestAnimationFrame(() => requestAnimationFrame(arguments[0]))"
PROJECTOR = {"width": 1920, "height": 1080}
OUTSIDE_THEIR_SQUARES = """(text) => {
    document.documentElement.dataset.text = text;
    return [...document.querySelectorAll(".sum, .mark .note")].filter((words) => {
        const range = document.createRange();
        range.selectNodeContents(words);
        const inner = range.getBoundingClientRect();
        const outer = words.closest(".square").getBoundingClientRect();
        return inner.left < outer.left || inner.right > outer.right
            || inner.top < outer.top || inner.bottom > outer.bottom;
    }).map((words) => words.textContent);
}"""
POINTS_PER_MM = 72 / 25.4


@pytest.fixture(autouse=True)
def deck(database):
    add_set(database, [scenario(number) for number in range(1, 5)])


def start(page):
    page.goto("/")
    page.get_by_label("På skärmen").tap()
    tap(page, "Starta match")
    page.wait_for_load_state("networkidle")
    return page


def play_to_twelve(run, touch, look):
    """`look` is called on the board with a card chosen, once in each turn that lays a creature."""
    while not run("!!document.querySelector('[data-result]')"):
        seen, prompts = run(SEEN), run(PROMPTS)
        run(SKIP_MOTION)  # the tap shield's too
        *choices, move = (prompts and taps_for_best_move(prompts)) or [None]
        for choice in choices:
            touch(f"[value={choice}]")
        if move and move.startswith("draw"):
            look()
        if run("!!document.querySelector('[value=physical]')"):
            touch("[value=physical]")
        touch(f"[value={move}]" if move else ONWARDS)
        wait_until(lambda seen=seen, prompts=prompts: (run(SEEN), run(PROMPTS)) != (seen, prompts))
    scores = run("[...document.querySelectorAll('[data-team-score]')].map((b) => +b.textContent)")
    assert max(scores) >= 12


def test_a_match_plays_to_twelve_by_touch_in_chromium(tablet):
    looks = iter([("light", PORTRAIT), ("dark", LANDSCAPE), ("light", PHONE)])

    def look():
        for size in (LANDSCAPE, PORTRAIT):
            tablet.set_viewport_size(size)
            assert overflow(tablet) == (0, 0)
        for scheme, size in filter(None, [next(looks, None)]):
            tablet.emulate_media(color_scheme=scheme)
            tablet.set_viewport_size(size)
            assert_accessible(tablet)
            assert overflow(tablet)[0] == 0

    play_to_twelve(start(tablet).evaluate, tablet.tap, look)
    assert next(looks, None) is None


@pytest.mark.browser
def test_a_match_plays_to_twelve_in_webkit(address, tmp_path):
    with open_webkit() as webkit:

        def run(expression):
            return webkit.execute_script(f"return {expression}")

        def touch(selector):
            webkit.find_element(By.CSS_SELECTOR, selector).click()

        def look():
            run(SKIP_MOTION)
            webkit.execute_async_script(AFTER_PAINT)
            webkit.save_screenshot(tmp_path / f"{run(SEEN)}.png")  # to look at, with --basetemp
            assert run("document.documentElement.scrollHeight <= innerHeight")
            if run("!window.axe"):
                webkit.execute_script(Axe().axe_script)
                assert run("axe.run().then((found) => found.violations)") == []

        webkit.get(address)
        run("window.errors = [], onerror = (message) => errors.push(message), null")
        touch("[name=way][value=screen]")
        touch(".start button")
        wait_until(lambda: run("!!document.querySelector('link[href*=board]').sheet"))
        wait_until(lambda: run(PROMPTS))
        play_to_twelve(run, touch, look)
        assert run("[errors, !!window.axe]") == [[], True]


def test_a_first_visit_is_light_and_a_card_shows_its_squares_with_no_network(tablet):
    sent = []
    tablet.on("requestfinished", lambda request: sent.append(request))
    start(tablet)
    assert (
        sum(each.sizes()["responseBodySize"] + each.sizes()["responseHeadersSize"] for each in sent)
        <= 200_000
    )
    tablet.context.set_offline(True)
    tablet.tap(".pointed-at")
    expect(tablet.locator("[data-square] button.pointed-at")).to_contain_text("slår")


def test_the_script_draws_a_chosen_card_as_the_server_does(tablet, new_tablet, address):
    plain = new_tablet(address, java_script_enabled=False)
    plain.goto(start(tablet).url)
    drawn = []
    for page in (tablet, plain):
        page.locator(".pointed-at button").focus()
        page.keyboard.press("Enter")
        page.locator("button.mark").first.wait_for()
        marks = BeautifulSoup(page.content(), "html.parser").select(
            ".mark, .mark > span, .pick[name]"
        )
        drawn.append([(mark.name, mark.attrs, mark.text) for mark in marks])
    assert drawn[0] == drawn[1]


def test_any_card_can_be_read_and_a_second_tap_puts_a_card_back(tablet):
    cards = read_board_deck().cards()
    start(tablet).context.set_offline(True)
    for where in (".waiting", "[data-square]", ".playing"):
        card = tablet.locator(f"{where} [data-card]").first
        card.tap()
        name = cards[int(card.get_attribute("data-key"))].name["sv"]
        expect(tablet.locator(".advice")).to_contain_text(name)
    tablet.wait_for_timeout(500)  # or it is a double tap
    card.tap()
    expect(tablet.locator(".chosen, .mark")).to_have_count(0)
    tablet.wait_for_timeout(500)
    tablet.locator(".pool .pointed-at").dblclick()
    expect(tablet.locator(".playing .chosen")).to_have_count(1)


def test_a_tap_on_a_glowing_card_shows_the_squares_that_challenge_it(tablet):
    start(tablet).tap(".pointed-at")
    target = tablet.locator("[data-square]:has(.mark.target)").first
    square = target.get_attribute("data-square")
    target.tap()
    expect(tablet.locator(".advice")).to_contain_text("Lägg varelsen bredvid kortet.")
    for label in tablet.locator("button.mark").all_text_contents():
        assert f" på {square}: " in label
    tablet.tap(".mark.pointed-at")
    expect(tablet.locator("[data-scenario]")).to_be_visible()


def drag(page, selector, to):
    """With a finger. What it ends on need not be there until the drag has begun."""
    touch = page.context.new_cdp_session(page)

    def send(kind, at=None, aside=0):
        box = at and page.locator(at).first.bounding_box()
        points = [{"x": box["x"] + 30 + aside, "y": box["y"] + 30}] if box else []
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    send("touchStart", selector)
    send("touchMove", selector, aside=40)
    send("touchMove", to)
    send("touchEnd")


def test_a_drag_places_a_creature_and_one_that_ends_elsewhere_only_chooses_it(tablet):
    address = start(tablet).url
    drag(tablet, ".pool .pointed-at", ".toolbar")
    expect(tablet.locator(".playing .chosen")).to_have_count(1)
    assert (tablet.url, tablet.evaluate(SEEN), tablet.locator(".dragged").count()) == (
        address,
        "0",
        0,
    )
    drag(tablet, ".pool .pointed-at", "button.mark[value^=draw]")
    expect(tablet.locator("[data-scenario]")).to_be_visible()


def test_larger_text_makes_no_square_smaller_and_the_sums_larger(tablet):
    start(tablet).tap(".pointed-at")
    measure = """(text) => (document.documentElement.dataset.text = text, [
        document.querySelector(".square").offsetWidth,
        parseFloat(getComputedStyle(document.querySelector(".sum")).fontSize)])"""
    for size in (LANDSCAPE, PORTRAIT, PHONE):
        tablet.set_viewport_size(size)
        normal, large = (tablet.evaluate(measure, text) for text in ("100", "200"))
        assert (large[0], large[1] > normal[1], overflow(tablet)[0]) == (normal[0], True, 0)


@pytest.mark.parametrize("harder", [False, True])
def test_every_sum_stays_on_its_square_even_with_four_targets(tablet, database, clock, harder):
    squares = dict.fromkeys((2, 6, 8), scenario_card(6)) | {12: creature(4), 19: scenario_card(9)}
    one = [creature(5, bonus=Bonus(2, Strategy.COOPERATE))]
    tablet.goto(start_arranged(database, start(tablet).url, clock(), squares, harder, one=one))
    for button in (".playing .pick", "[data-square=C2] button"):
        tablet.evaluate(SKIP_MOTION)
        tablet.tap(button)
        expect(tablet.locator(".sum").first).to_be_visible()
        tablet.evaluate(SKIP_MOTION)
        for size in (LANDSCAPE, PORTRAIT, PHONE):
            tablet.set_viewport_size(size)
            for text in ("200", "100"):
                assert tablet.evaluate(OUTSIDE_THEIR_SQUARES, text) == [], (size, text)


def test_the_board_takes_most_of_the_height_of_a_tablet_and_a_projector(tablet):
    start(tablet).tap(".pointed-at")
    for size in (LANDSCAPE, PROJECTOR):
        tablet.set_viewport_size(size)
        assert tablet.locator(".board").bounding_box()["height"] > 0.62 * size["height"]
        assert overflow(tablet) == (0, 0)


def test_on_a_phone_a_team_that_must_pass_has_its_button_in_view(tablet, database, clock):
    squares, one = {1: scenario_card(9)}, [creature(1)] * 5
    tablet.set_viewport_size(PHONE)
    tablet.goto(start_arranged(database, start(tablet).url, clock(), squares, one=one))
    expect(tablet.get_by_role("button", name="Nästa lags tur")).to_be_in_viewport(ratio=1)


def test_the_boards_stylesheet_needs_nothing_that_ios_12_lacks():
    css = (STATIC / "css" / "board.css").read_text("utf-8")
    css = re.sub(r"/\*.*?\*/|@supports [^{]*{[^}]*}\s*}", "", css, flags=re.DOTALL)
    lacking = r"inset:|[^-]aspect-ratio|\b(min|max|clamp)\(|:(has|is)\(|\dcq|-inline|g-block"
    assert not re.findall(lacking, css)
    assert not re.findall(r"display: flex;[^}]* gap:", css)


def test_the_keyboard_goes_from_a_card_to_its_squares_and_back(tablet):
    card = start(tablet).locator(".pool .pointed-at button")
    card.press("Enter")
    expect(tablet.locator("button.mark").first).to_be_focused()
    expect(tablet.locator("#announcer")).to_contain_text("Tryck på en ruta som lyser.")
    tablet.keyboard.press("Escape")
    expect(card).to_be_focused()
    expect(tablet.locator(".mark")).to_have_count(0)
    card.press("Enter")
    tablet.locator("button.mark[value^=draw]").first.press("Enter")
    expect(tablet.locator("[data-scenario]")).to_be_visible()


@pytest.mark.parametrize("query", ["", "?save_ink=true"])
def test_the_printed_pages_hold_every_card_once_at_its_stated_size(tablet, query):
    if not shutil.which("pdftotext"):
        pytest.skip("printing: pdftotext is not installed (Debian's poppler-utils)")
    tablet.goto(f"/skriv-ut-spelet{query}")
    assert_accessible(tablet)
    expect(tablet.locator(".lead")).to_contain_text("9 sidor")
    expect(tablet.locator(".lead")).to_contain_text("60 × 60 mm")
    pdf = tablet.pdf(prefer_css_page_size=True)
    found = subprocess.run(
        ["pdftotext", "-bbox", "-", "-"], input=pdf, capture_output=True, check=True
    )
    pages = BeautifulSoup(found.stdout, "html.parser").select("page")
    assert [round(float(page["width"]) / POINTS_PER_MM) for page in pages] == [210] * 9
    names = Counter(card.name["sv"].split()[0] for card in read_board_deck().cards())
    printed = [word for page in pages[3:] for word in page.select("word") if word.text in names]
    assert Counter(word.text for word in printed) == names

    def centre(word, axis):
        return (float(word[f"{axis}min"]) + float(word[f"{axis}max"])) / 2 / POINTS_PER_MM

    for axis, count in (("x", 3), ("y", 4)):
        places = [centre(word, axis) for word in printed[:12]]  # the first sheet's names
        assert max(places) - min(places) == pytest.approx(60 * (count - 1), abs=0.5)


@pytest.mark.parametrize("name", ["W" * 14, "W" * 32, "W" * 60, "Den modiga lilla räven " * 2])
def test_a_long_character_name_stays_on_its_printed_card(tablet, database, name):
    with database.write() as session:
        in_use(session, Character)[0].name = {"sv": name}
    tablet.goto("/skriv-ut-spelet")
    tablet.emulate_media(media="print")
    card = tablet.locator(".character-face").first
    expect(card).to_contain_text(name)
    assert card.evaluate("""(card) => [...card.children].every((part) => {
        const inner = part.getBoundingClientRect(), outer = card.getBoundingClientRect();
        return inner.left >= outer.left && inner.right <= outer.right
            && inner.top >= outer.top && inner.bottom <= outer.bottom;
    })""")


def test_a_chats_lines_stay_apart_on_a_printed_scenario_card(tablet, database):
    chat = "I chatten står det:\nElev 1: vem bjöd honom\nElev 2: ingen"
    add_set(database, [scenario(text=chat)], name="Chatt")
    tablet.goto("/scenarier/chatt/utskrift")
    tablet.emulate_media(media="print")
    assert tablet.locator(".cut-card .card-text").inner_text() == chat
