import re
from io import BytesIO

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.helpers.browser import (
    LANDSCAPE,
    PORTRAIT,
    assert_accessible,
    give_a_voice,
    overflow,
    scores,
    tap,
)
from tests.helpers.library import LONGEST, add_set, scenario
from tests.helpers.server import ServerProcess

POLL = {"timeout": 30_000}


def scan(page):
    [found] = zxingcpp.read_barcodes(Image.open(BytesIO(page.locator(".qr").first.screenshot())))
    return found.text


def start_lesson(page):
    page.goto("/lektion")
    tap(page, "Starta en lektion")
    return page.locator("[data-lesson-code]").get_attribute("data-lesson-code")


def start_match(page):
    page.get_by_role("button", name="Starta match").tap()
    page.wait_for_url("**/match/*")


def join(page, code):
    page.goto("/")
    page.get_by_label("Lektionskod").fill(code)
    page.get_by_role("button", name="Gå med").tap()
    start_match(page)


def test_six_tables_play_a_lesson_from_the_qr_code_to_the_debrief(settings, database, new_tablet):
    add_set(database, [scenario(number) for number in range(1, 5)])
    # Opened as localhost, the code must hold the machine's other address: here, loopback's own.
    with ServerProcess(settings.model_copy(update={"network_address": "127.0.0.1"})) as server:
        facilitator = new_tablet(server.address.replace("127.0.0.1", "localhost"))
        start_lesson(facilitator)
        with facilitator.expect_popup() as opened:
            facilitator.get_by_role("link", name="Visa på projektorn").tap()
        projector = opened.value
        assert_accessible(projector)  # the ground rules come first
        projector.goto(f"{projector.url.partition('#')[0]}#tables")
        invitation = scan(projector)
        assert invitation.startswith(f"{server.address}/ga-med/")
        assert_accessible(projector)

        tables = [new_tablet(server.address) for _ in range(6)]
        for number, table in enumerate(tables):
            table.goto(invitation)
            start_match(table)
            tap(table, "Dra scenario")
            tap(table, "Lyckades" if number < 4 else "Misslyckades")
            table.get_by_label("Fysiskt" if number < 3 else "Materiellt").tap()
        expect(projector.get_by_text("6 bord är med.")).to_be_visible(**POLL)
        tap(tables[1], "Kalla på spelledaren")
        expect(facilitator.locator("[data-table='2']")).to_contain_text("Kallar på dig", **POLL)
        assert_accessible(facilitator)

        tap(facilitator, "Pausa alla bord")
        expect(tables[0].get_by_role("heading", name="Titta upp!")).to_be_visible(**POLL)
        assert_accessible(tables[0])
        server.kill()
        server.start()
        tap(facilitator, "Fortsätt spela")
        for table in tables[:5]:
            tap(table, "Svara")  # waits for the pause to lift, and sends the ticks from before it

        with tables[5].expect_response("**/kryss"):
            tables[5].get_by_label("Psykiskt").tap()
        with tables[5].expect_response("**/kryss"):
            tables[5].get_by_label("Materiellt").tap()
        tables[5].close()
        facilitator.get_by_role("link", name="Hantera bord 6").tap()
        tap(facilitator, "Flytta matchen")
        tables[5] = new_tablet(server.address)
        tables[5].goto(scan(facilitator))
        tables[5].get_by_role("button", name="Gå med").tap()
        expect(tables[5].get_by_label("Psykiskt")).to_be_checked()
        tap(tables[5], "Svara")
        expect(facilitator.locator("main")).to_contain_text("Matchen har flyttats", **POLL)

        facilitator.get_by_role("link", name="Tillbaka till lektionen").tap()
        tap(facilitator, "Avsluta lektionen")
        assert scores(facilitator)[::2] == [3, 3, 3, 2, 0, 0]
        tables[0].get_by_role("button", name="Visa resultatet").tap(**POLL)
        expect(tables[0].locator("[data-result]")).to_have_attribute("data-result", "1")
        facilitator.get_by_role("link", name="Prata om lektionen").tap()
        expect(projector.get_by_role("heading", name="Vad mötte vi?")).to_be_visible(**POLL)
        for slide in (
            ("6 av 6 bord mötte det.", "3 av 6 svar blev fel.", "2 av 6 försök lyckades inte."),
            ("Missades i 3 av 6 svar.", "Sågs 2 gånger där det inte", "Sågs 1 gång där det inte"),
        ):
            projector.get_by_role("button", name="Nästa").tap()
            for figure in slide:
                expect(projector.get_by_text(figure)).to_be_visible()
        assert_accessible(projector)


def test_a_table_polls_every_five_seconds_unless_hidden_and_is_not_disturbed(address, new_tablet):
    facilitator, table = new_tablet(address), new_tablet(address)
    code = start_lesson(facilitator)
    table.clock.install()
    join(table, code)
    tap(table, "Dra scenario")
    tap(table, "Lyckades")
    table.get_by_label("Verbalt").tap()
    tap(facilitator, "Varna: snart slut")
    for _ in ("news", "no news"):
        with table.expect_response(re.compile("/lektion")):
            table.clock.run_for(5000)
        expect(table.locator("#announcer")).to_have_text("Tiden är snart slut.")
        expect(table.get_by_label("Verbalt")).to_be_checked()
        expect(table.get_by_label("Verbalt")).to_be_focused()

    table.evaluate("""Object.defineProperty(document, "hidden", { value: true });
        window.sent = 0; document.addEventListener("htmx:beforeSend", () => sent++);""")
    table.clock.run_for(30_000)
    assert table.evaluate("sent") == 0


@pytest.mark.parametrize("viewport", [LANDSCAPE, PORTRAIT])
def test_the_lessons_bar_makes_no_screen_scroll(database, address, new_tablet, viewport):
    add_set(database, [LONGEST])
    table = new_tablet(address, viewport)
    give_a_voice(table)
    join(table, start_lesson(table))
    for label in ("Vi besegrade en varelse", "Dra scenario", "Lyckades", "Svara"):
        if label == "Svara":
            table.get_by_label("Sexuellt").tap()
        tap(table, label)
        assert (label, overflow(table)) == (label, (0, 0))


def test_a_lost_order_is_sent_again_though_a_poll_has_replaced_its_button(tablet, new_visitor):
    code = start_lesson(tablet)
    tablet.route(tablet.url, lambda route: route.abort())
    tablet.get_by_role("button", name="Pausa alla bord").tap()
    new_visitor().fill("Lektionskod", code).press("Gå med", "Starta match")
    expect(tablet.locator("[data-table]")).to_have_count(1, **POLL)
    tablet.unroute_all()
    expect(tablet.get_by_role("heading", name="Alla bord har paus")).to_be_visible(**POLL)
    expect(tablet.get_by_role("alertdialog")).to_be_hidden()


def test_news_does_not_swallow_a_press_that_has_begun(tablet, new_visitor):
    code = start_lesson(tablet)
    tablet.get_by_role("button", name="Pausa alla bord").hover()
    tablet.clock.set_fixed_time(0)
    tablet.mouse.down()
    with tablet.expect_response(lambda reply: reply.status == 200 and "/nytt" in reply.url) as news:
        new_visitor().fill("Lektionskod", code).press("Gå med", "Starta match")
    news.value.finished()
    tablet.mouse.up()
    expect(tablet.get_by_role("heading", name="Alla bord har paus")).to_be_visible()


def test_a_second_press_before_the_reply_counts_once_and_polling_goes_on(address, new_tablet):
    facilitator, table = new_tablet(address), new_tablet(address)
    join(table, start_lesson(facilitator))
    for page, label, then in (
        (table, "Kalla på spelledaren", "Vi har kallat"),
        (facilitator, "Pausa alla bord", "Fortsätt spela"),
    ):
        page.evaluate("""window.posts = 0; document.addEventListener("htmx:beforeSend",
            ({ detail }) => (posts += detail.requestConfig.verb === "post"));""")
        page.get_by_role("button", name=label).evaluate("(b) => { b.click(); b.click(); }")
        expect(page.get_by_role("button", name=then)).to_be_visible()
        assert page.evaluate("posts") == 1
    expect(table.get_by_role("heading", name="Titta upp!")).to_be_visible(**POLL)
