"""Back and other detours, in Chromium, which reloads a page, and WebKit, which keeps it."""

import pytest
from playwright.sync_api import expect

from app.ishav.log import GAMES
from app.matches.log import MATCHES
from tests.helpers.engines import Chromium, WebKit
from tests.helpers.library import add_set, scenario
from tests.ishav.tables import CARDS, seated

pytestmark = pytest.mark.browser
ONE_IS_LEFT = "/^1 scenario /.test(document.getElementById('deck-count').innerText.trim())"
TICKED = "[...document.querySelectorAll('[name=left_out]:checked')].map((box) => box.value).join()"


@pytest.fixture(params=["chromium", "webkit"])
def browser(request, address):
    if request.param == "chromium":
        return Chromium(request.getfixturevalue("tablet"))
    return WebKit(request.getfixturevalue("webkit"), address)


@pytest.fixture
def sets(database):
    """The first box is "rykten" in the first set, and "rasism" in the second."""
    add_set(database, [scenario(1, topics=("rykten",)), scenario(2)], "Yngre", position=-2)
    add_set(database, [scenario(3, topics=("rasism",)), scenario(4, topics=("rykten",))], "Äldre")


def leave_out_racism(browser, path):
    browser.open(path)
    browser.press("Äldre", "För spelledaren: ämnen", "rasism")
    browser.wait_for(ONE_IS_LEFT)


def assert_racism_is_left_out(browser):
    browser.wait_for(f"{TICKED} == 'rasism'")
    browser.wait_for(ONE_IS_LEFT)


@pytest.mark.usefixtures("sets")
@pytest.mark.parametrize("path", ["/", "/lektion"])
def test_a_set_up_survives_back_a_link_and_another_language(browser, path):
    leave_out_racism(browser, path)
    browser.press("Läs igenom setet")
    browser.wait_for("!document.querySelector('.setup')")
    browser.back()
    assert_racism_is_left_out(browser)
    browser.open("/regler")
    browser.open(path)
    assert_racism_is_left_out(browser)
    for label, language in (("Byt språk", "en"), ("Svenska", "sv")):
        browser.press(label)
        browser.wait_for(f"document.documentElement.lang == '{language}'")
        assert_racism_is_left_out(browser)


@pytest.mark.usefixtures("sets")
def test_a_used_set_up_comes_back_by_back_alone(browser):
    leave_out_racism(browser, "/lektion")
    browser.press("Starta en lektion")
    browser.wait_for("document.querySelector('[data-lesson-code]') !== null")
    browser.back()
    assert_racism_is_left_out(browser)
    browser.press("Starta en lektion")
    browser.wait_for("document.querySelector('[data-lesson-code]') !== null")
    browser.open("/lektion")
    assert browser.run(TICKED) == ""
    assert browser.run("document.querySelectorAll('a[href$=\"/nasta\"]').length") == 2


@pytest.mark.usefixtures("sets")
def test_a_topic_stays_left_out_though_its_box_never_arrives(tablet, database):
    browser = Chromium(tablet)
    leave_out_racism(browser, "/")
    tablet.route("**/urval", lambda route: route.abort())
    tablet.reload()
    browser.press("Starta match")
    tablet.wait_for_url("**/match/*")
    game = MATCHES.load(database, tablet.url.rpartition("/")[2])
    assert game.setup.choice.left_out == ("rasism",)


def test_sensitive_topics_come_back_by_back_but_not_for_the_next_group(tablet):
    box = tablet.locator("[name=sensitive]")
    tablet.goto("/")
    Chromium(tablet).press("För spelledaren: ämnen", "Ta med känsliga ämnen")
    tablet.goto("/regler")
    tablet.go_back()
    expect(box).to_be_checked()
    expect(box).to_be_hidden()  # its fold also holds the topics that were left out
    tablet.goto("/regler")
    tablet.goto("/")
    tablet.reload()
    expect(box).not_to_be_checked()


def test_back_never_shows_a_hand(browser, database, clock):
    setup = seated([CARDS["renen"]], [CARDS["korpen"], CARDS["lammeln"]])
    with database.write_concurrently() as connection:
        table = f"/ishavsspelet/spel/{GAMES.start(connection, setup, clock()).token}"
    browser.open("/ishavsspelet")
    browser.open(table)
    # A page that Back brings from the browser's memory is looked at before it can reload.
    spy = "sessionStorage.seen = document.body.innerText"
    for way_out, reached in (("Göm korten", "välj ett djur"), ("Startsida", "Dags att spela")):
        browser.run(f"addEventListener('pageshow', () => {{ {spy} }})")
        browser.press("Bo")
        browser.wait_for_text("Ge surfplattan till Bo")
        browser.press("Visa mina kort")
        browser.wait_for_text("Korpen")
        browser.press(way_out)
        browser.wait_for_text(reached)
        browser.back()
        if way_out == "Göm korten":
            browser.wait_for_text("Hur många är ni?")  # the game is one entry in the history
            browser.open(table)
    browser.wait_for_text("välj ett djur")
    assert "Korpen" not in browser.run("document.body.innerHTML + sessionStorage.seen")


def test_a_typed_scenario_is_kept_until_it_is_saved(admin_tablet, database):
    page, form = admin_tablet, f"/admin/set/{add_set(database, [])}/nytt"
    page.on("dialog", lambda leaving: leaving.accept())
    text = page.get_by_label("Scenario", exact=True)
    page.goto(form)
    text.fill("Någon gömmer en keps.")
    login = page.context.cookies()
    page.context.clear_cookies()
    page.get_by_role("button", name="Spara", exact=True).tap()
    expect(page.locator("h1")).to_have_text("Logga in")
    page.context.add_cookies(login)
    page.goto(form)
    expect(text).to_have_value("Någon gömmer en keps.")
    page.locator("[name=required]").first.check()
    page.get_by_role("button", name="Spara", exact=True).tap()
    page.wait_for_url(lambda address: not address.endswith(form))
    page.goto(form)
    expect(text).to_have_value("")


@pytest.mark.usefixtures("sets")
def test_without_scripts_back_keeps_the_topic_that_was_left_out(address, new_tablet):
    page = new_tablet(address, java_script_enabled=False)
    page.goto("/")
    page.get_by_label("Äldre").check()
    page.get_by_text("För spelledaren: ämnen").tap()
    page.get_by_label("rasism").check()
    page.goto("/regler")
    page.go_back()
    expect(page.locator("[name=left_out]:checked")).to_have_value("rasism")
    expect(page.get_by_label("Äldre")).to_be_checked()
