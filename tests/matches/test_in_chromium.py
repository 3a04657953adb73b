import pytest
from playwright.sync_api import expect

from app.matches.starting import MAX_TEAM_NAME
from tests.helpers.browser import (
    LANDSCAPE,
    PHONE,
    PORTRAIT,
    assert_accessible,
    give_a_voice,
    overflow,
    scores,
    tap,
)
from tests.helpers.library import LONGEST, add_set, scenario

UNDER_SAFARIS_BARS = {"width": 1024, "height": 698}


@pytest.fixture(autouse=True)
def _known_deck(database):
    add_set(database, [scenario(number) for number in range(1, 9)])


@pytest.mark.parametrize("javascript", [True, False])
def test_two_teams_play_to_twelve_by_touch(address, new_tablet, javascript):
    page = new_tablet(address, java_script_enabled=javascript)
    failed = []
    page.on("console", lambda message: message.type == "error" and failed.append(message.text))
    page.goto("/")
    tap(page, "Starta match")
    for turn in range(3):
        for label in ("Vi besegrade en varelse", "Dra scenario", "Lyckades"):
            tap(page, label)
        page.get_by_label("Fysiskt").tap()
        tap(page, "Svara")
        for label in ["Nästa lags tur"] * 2 if turn < 2 else ["Visa resultatet"]:
            tap(page, label)
    expect(page.locator("[data-result]")).to_have_attribute("data-result", "1")
    assert (scores(page), failed) == ([12, 0], [])


def screens_of_a_turn(page):
    tap(page, "Starta match")
    yield
    for label in ("Vi besegrade en varelse", "Dra scenario", "Distraktion"):
        tap(page, label)
        yield
    page.locator(".then summary:visible").tap()
    yield
    tap(page, "Lyckades")
    yield
    page.get_by_label("Sexuellt").tap()
    tap(page, "Svara")
    yield


def test_no_screen_has_an_axe_violation(tablet):
    tablet.goto("/")
    for fold in tablet.locator("summary").all():
        fold.tap()
    tablet.get_by_label("Svårare variant").tap()
    assert_accessible(tablet)
    for _ in screens_of_a_turn(tablet):
        assert_accessible(tablet)
    tablet.get_by_text("Mer", exact=True).tap()
    tap(tablet, "Avsluta matchen")
    assert_accessible(tablet)
    for path in (f"{tablet.url}/historik", "/hjalp", "/finns-inte"):
        tablet.goto(path)
        assert_accessible(tablet)


@pytest.mark.parametrize("viewport", [LANDSCAPE, PORTRAIT])
def test_the_start_button_half_covers_no_choice_however_many_sets_there_are(
    database, address, new_tablet, viewport
):
    page = new_tablet(address, viewport)
    for name in ("Sjunde", "Åttonde"):
        add_set(database, [scenario()], name=name)
        page.goto("/")
        assert_accessible(page)


@pytest.mark.parametrize("viewport", [LANDSCAPE, UNDER_SAFARIS_BARS, PORTRAIT, PHONE])
def test_with_sixty_words_a_tablet_never_scrolls_and_a_phone_only_down(
    database, address, new_tablet, viewport
):
    add_set(database, [LONGEST], name="Långt", position=-2)
    page = new_tablet(address, viewport)
    give_a_voice(page)
    page.goto("/")
    page.get_by_text("Varianter och lagnamn").tap()
    page.get_by_label("Svårare variant").tap()
    for team in (1, 2):
        page.get_by_label(f"Namn på lag {team}").fill("WM"[team - 1] * MAX_TEAM_NAME)
    for step, _ in enumerate(screens_of_a_turn(page)):
        sideways, down = overflow(page)
        assert (step, sideways, down if viewport != PHONE else 0) == (step, 0, 0)
        for button in page.locator("#screen :is(.button.big, .button.tile)").all():
            assert button.bounding_box()["height"] >= 64


def test_a_first_visit_loads_at_most_120_kb_and_asks_no_other_host(address, tablet):
    requests = []
    tablet.on("requestfinished", lambda request: requests.append(request))
    tablet.goto("/", wait_until="networkidle")
    tap(tablet, "Starta match")
    tablet.wait_for_load_state("networkidle")
    sizes = [request.sizes() for request in requests]
    assert 50_000 < sum(s["responseBodySize"] + s["responseHeadersSize"] for s in sizes) <= 120_000
    assert all(request.url.startswith(address) for request in requests)


def test_the_count_of_scenarios_follows_the_choices(database, tablet):
    add_set(database, [scenario(1), scenario(2, topics=("kroppens gränser",))], "Två", position=9)
    tablet.goto("/")
    tablet.get_by_label("Två").tap()
    expect(tablet.locator("#deck-count")).to_contain_text("1 scenario är med.")
    tablet.get_by_text("För spelledaren").tap()
    tablet.get_by_label("Ta med känsliga ämnen").tap()
    expect(tablet.locator("#deck-count")).to_contain_text("2 scenarier är med.")
    tablet.get_by_label("kroppens gränser").tap()
    expect(tablet.locator("#deck-count")).to_contain_text("1 scenario är med.")
    expect(tablet.get_by_label("kroppens gränser")).to_be_checked()


@pytest.mark.parametrize("viewport", [LANDSCAPE, PORTRAIT])
def test_the_start_button_is_in_view_on_a_tablet(address, new_tablet, viewport):
    page = new_tablet(address, viewport)
    page.goto("/")
    expect(page.get_by_role("button", name="Starta match")).to_be_in_viewport(ratio=1)


def test_on_a_phone_what_is_asked_for_is_in_view_and_covers_nothing(database, address, new_tablet):
    add_set(database, [LONGEST], name="Långt", position=-2)
    page = new_tablet(address, PHONE)
    give_a_voice(page)
    page.goto("/")
    for label in ("Starta match", "Dra scenario"):
        tap(page, label)
    text, button = page.locator("[data-scenario]"), page.locator("[value=solve]")
    expect(button).to_be_in_viewport(ratio=1)
    assert text.bounding_box()["y"] + text.bounding_box()["height"] < button.bounding_box()["y"]
    tap(page, "Lyckades")
    for asked in [*page.get_by_role("checkbox").all(), page.locator("[value=answer]")]:
        expect(asked).to_be_in_viewport(ratio=1)
    page.get_by_label("Fysiskt").tap()
    tap(page, "Svara")
    expect(page.get_by_role("button", name="Nästa lags tur")).to_be_in_viewport(ratio=1)
    page.get_by_text("Mer", exact=True).tap()
    tap(page, "Avsluta matchen")
    expect(page.get_by_role("button", name="Ångra")).to_be_in_viewport(ratio=1)


def test_on_a_projector_the_text_reads_from_the_back_row_and_leaves_room_for_the_picture(
    database, address, new_tablet
):
    add_set(database, [LONGEST], name="Långt", position=-2)
    page = new_tablet(address, {"width": 1920, "height": 1080})
    page.goto("/")
    for label in ("Starta match", "Dra scenario"):
        tap(page, label)
    text = page.locator("[data-scenario]")
    assert text.evaluate("(text) => parseFloat(getComputedStyle(text).fontSize)") >= 44
    assert (text.bounding_box()["width"] > 900, overflow(page)) == (True, (0, 0))
    assert page.locator("[data-place]").bounding_box()["height"] >= 200


def test_a_reload_keeps_half_ticked_answers_and_back_loses_nothing(tablet):
    tablet.goto("/")
    for label in ("Starta match", "Dra scenario", "Lyckades"):
        tap(tablet, label)
    tablet.get_by_label("Verbalt").tap()
    tablet.reload()
    expect(tablet.get_by_label("Verbalt")).to_be_checked()
    tablet.go_back()
    tablet.get_by_role("link", name="Fortsätt matchen").tap()
    expect(tablet.get_by_label("Verbalt")).to_be_checked()
    assert scores(tablet) == [2, 0]


def test_the_screen_stays_awake_during_a_match(tablet):
    tablet.add_init_script("""
        window.locks = [];
        navigator.wakeLock.request = async () => {
            const lock = { released: false, release: async () => { lock.released = true; } };
            return locks.push(lock), lock;
        };""")
    tablet.goto("/")
    tap(tablet, "Starta match")
    tap(tablet, "Nästa lags tur")
    assert tablet.evaluate("locks.map((lock) => lock.released)") == [False]
    tablet.get_by_text("Mer", exact=True).tap()
    tap(tablet, "Avsluta matchen")
    assert tablet.evaluate("locks.map((lock) => lock.released)") == [True]


def test_a_button_looks_pressed_for_as_long_as_a_finger_is_on_it(tablet):
    tablet.goto("/")
    tap(tablet, "Starta match")
    button = tablet.get_by_role("button", name="Dra scenario")
    tablet.locator(".tap-shield").wait_for(state="detached")
    box, touch = button.bounding_box(), tablet.context.new_cdp_session(tablet).send
    finger = {"x": box["x"] + 40, "y": box["y"] + 40}
    touch("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [finger]})
    expect(button).not_to_have_css("box-shadow", "none")
    touch("Input.dispatchTouchEvent", {"type": "touchCancel", "touchPoints": []})
    expect(button).to_have_css("box-shadow", "none")
