import time
from itertools import cycle

import pytest
from playwright.sync_api import expect
from sqlmodel import select

from app.db.tables.movelog import GameRow
from tests.helpers.browser import assert_accessible, overflow, scores, tap
from tests.helpers.library import add_set, scenario
from tests.helpers.server import ServerProcess, wait_until

WIFI_LOGIN = "<h1>Skolans wifi</h1>"


def press(page, label):
    page.get_by_role("button", name=label, exact=True).tap()


def lose_the_request(route):
    route.abort()


def lose_the_reply(route):
    route.fetch()
    route.abort()


def delay_the_reply(route):
    reply = route.fetch()
    time.sleep(2)
    route.fulfill(response=reply)


def test_when_the_network_drops_the_page_says_so_and_the_retry_counts_once(tablet):
    tablet.goto("/")
    tap(tablet, "Starta match")
    tablet.route("**/match/*", lose_the_reply)
    tablet.get_by_text("Mer", exact=True).tap()
    press(tablet, "+1 Lag Sol")
    expect(tablet.get_by_role("alertdialog")).to_contain_text("Ingen kontakt")
    assert_accessible(tablet)
    press(tablet, "Försök igen")
    tablet.unroute_all(behavior="wait")
    expect(tablet.get_by_role("alertdialog")).to_be_hidden(timeout=20_000)
    assert scores(tablet) == [1, 0]


def test_with_requests_lost_replies_lost_and_replies_late_the_score_is_right(database, tablet):
    add_set(database, [scenario(number) for number in range(1, 5)])
    tablet.goto("/")
    tap(tablet, "Starta match")
    fine = [lambda route: route.continue_()] * 3
    faults = cycle([lose_the_request, lose_the_reply, *fine, delay_the_reply, *fine])
    tablet.route("**/match/*", lambda route: next(faults)(route))
    turn = ["Vi besegrade en varelse", "Dra scenario", "Lyckades", "Svara"]
    labels = [*turn, "Nästa lags tur", "Vi besegrade en varelse", "Nästa lags tur"] * 2
    for seen, label in enumerate([*labels, *turn, "Visa resultatet"], start=1):
        if label == "Svara":
            tablet.get_by_label("Fysiskt").tap()
        press(tablet, label)
        expect(tablet.locator("[name=seen]").first).to_have_value(str(seen), timeout=30_000)
    assert scores(tablet) == [12, 2]


def test_a_tap_while_the_server_restarts_is_not_lost(settings, new_tablet):
    with ServerProcess(settings) as server:
        tablet = new_tablet(server.address)
        tablet.goto("/")
        for label in ("Starta match", "Dra scenario"):
            tap(tablet, label)
        text = tablet.locator("[data-scenario]").inner_text()
        server.kill()
        press(tablet, "Lyckades")
        expect(tablet.get_by_role("alertdialog")).to_be_visible()
        server.start()
        expect(tablet.get_by_role("button", name="Svara")).to_be_visible(timeout=30_000)
        assert (scores(tablet), tablet.locator("[data-scenario]").inner_text()) == ([2, 0], text)


def test_a_fault_of_ours_shows_its_id_and_leads_back_to_the_match(tablet, monkeypatch):
    tablet.goto("/")
    tap(tablet, "Starta match")
    monkeypatch.setattr("app.matches.match_page.count_move", None)
    tap(tablet, "Vi besegrade en varelse")
    expect(tablet.locator("[data-error-id]")).to_be_visible()
    tablet.get_by_role("link", name="Tillbaka till matchen").tap()
    expect(tablet.locator("[data-team-score]")).to_have_text(["0", "0"])


def test_the_buttons_fade_while_an_answer_is_slow_and_no_longer(tablet):
    tablet.goto("/")
    tap(tablet, "Starta match")
    tap(tablet, "Vi besegrade en varelse")
    held = []
    tablet.route("**/match/*", lambda route: held.append(route))
    press(tablet, "Ångra")
    tool = tablet.locator(".toolbar button").first
    expect(tool).to_have_css("opacity", "0.6")
    held[0].continue_()
    expect(tool).to_have_css("opacity", "1")
    assert scores(tablet) == [0, 0]


def test_the_pictures_of_a_turn_are_fetched_before_it_is_played(tablet):
    tablet.goto("/")
    with tablet.expect_response("**/violence/*.svg"):
        tap(tablet, "Starta match")
    tablet.wait_for_timeout(500)
    late = []
    tablet.on("request", lambda request: "/art/" in request.url and late.append(request.url))
    for label in ("Dra scenario", "Lyckades"):
        tap(tablet, label)
    tablet.get_by_label("Verbalt").tap()
    for label in ("Svara", "Nästa lags tur"):
        tap(tablet, label)
    assert late == []


def test_choosing_the_board_while_offline_still_gives_a_working_board(tablet):
    tablet.goto("/")
    tablet.context.set_offline(True)
    tablet.get_by_label("På skärmen").tap()
    tablet.context.set_offline(False)
    tap(tablet, "Starta match")
    expect(tablet.locator("[data-square]").first).to_be_visible()
    assert overflow(tablet) == (0, 0)


def answer_in_our_place(status):
    return lambda route: route.fulfill(status=status, content_type="text/html", body=WIFI_LOGIN)


@pytest.mark.parametrize("status", [200, 403])
def test_a_wifi_login_page_is_no_contact_and_the_tap_is_kept(tablet, status):
    tablet.goto("/")
    tap(tablet, "Starta match")
    tablet.route("**/match/*", answer_in_our_place(status))
    press(tablet, "Vi besegrade en varelse")
    expect(tablet.get_by_role("alertdialog")).to_contain_text("Ingen kontakt")
    assert (scores(tablet), "Skolans wifi" in tablet.content()) == ([0, 0], False)
    tablet.unroute_all(behavior="wait")
    expect(tablet.locator("[data-team-score]")).to_have_text(["1", "0"], timeout=20_000)


def test_polling_goes_on_after_a_wifi_login_page(tablet, visitor):
    tablet.goto("/lektion")
    tap(tablet, "Starta en lektion")
    code = tablet.locator("[data-lesson-code]").get_attribute("data-lesson-code")
    tablet.route("**/lektion/**", answer_in_our_place(200))
    with tablet.expect_response(lambda reply: "x-beastander" not in reply.headers):
        visitor.fill("Lektionskod", code).press("Gå med", "Starta match")
    tablet.unroute_all(behavior="wait")
    expect(tablet.get_by_text("Bord 1").first).to_be_visible(timeout=20_000)
    assert "Skolans wifi" not in tablet.content()


def test_a_start_whose_reply_is_lost_makes_one_match(tablet, database):
    tablet.goto("/")
    tablet.route("**/", lose_the_reply, times=1)
    press(tablet, "Starta match")
    tablet.wait_for_url("**/match/*")
    with database.read() as session:
        assert len(session.exec(select(GameRow.id)).all()) == 1


def test_the_help_follows_a_language_that_was_chosen_after_it_was_copied(tablet):
    tablet.goto("/")
    tap(tablet, "Starta match")
    tap(tablet, "Vi besegrade en varelse")
    tap(tablet, "Dra scenario")
    wait_until(lambda: tablet.evaluate("'help-sv' in sessionStorage"))
    tablet.context.set_offline(True)
    tablet.get_by_role("link", name="Українська").tap()
    tablet.get_by_role("link", name="Prata med någon").tap()
    expect(tablet.get_by_role("dialog").get_by_text("Поліція")).to_be_visible()


@pytest.mark.parametrize(("path", "start"), [("/", "match"), ("/ishavsspelet", "spelet")])
def test_the_help_opens_with_no_network(tablet, visitor, path, start):
    phones = [phone.text for phone in visitor.open("/hjalp").page.select(".phone")]
    tablet.goto(path)
    tap(tablet, f"Starta {start}")
    tablet.locator(".table").wait_for()
    wait_until(lambda: tablet.evaluate("'help-sv' in sessionStorage"))
    game, link = tablet.url, tablet.get_by_role("link", name="Prata med någon")
    copy = tablet.get_by_role("dialog", name="Prata med någon")
    tablet.context.set_offline(True)
    link.tap()
    expect(copy.locator(".phone")).to_have_text(phones)
    assert_accessible(tablet)
    press(tablet, "Stäng")
    tablet.locator("main button").first.tap()
    tablet.get_by_role("alertdialog").get_by_role("link").tap()  # also from under "Ingen kontakt"
    expect(copy).to_be_visible()
    press(tablet, "Stäng")
    tablet.context.set_offline(False)
    expect(tablet.get_by_role("alertdialog")).to_be_hidden(timeout=20_000)
    assert tablet.url == game
