"""A match and a lesson with no finger and no mouse."""

import pytest
from playwright.sync_api import expect

from tests.helpers.browser import PHONE, scores

pytestmark = pytest.mark.usefixtures("deck")
POLL = {"timeout": 30_000}

# The focused control's name, and whether it is what one sees at its own middle.
FOCUS = """() => {
    document.querySelector(".tap-shield")?.remove();
    const focused = document.activeElement, [box] = focused.getClientRects();
    const seen = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    return [(focused.labels?.[0] ?? focused).innerText.trim(), focused.contains(seen)];
}"""


def go_to(page, label, key="Tab"):
    """Every stop on the way must be in view."""
    for _ in range(80):
        page.keyboard.press(key)
        name, in_view = page.evaluate(FOCUS)
        assert in_view or page.evaluate("document.activeElement === document.body"), name
        if name == label:
            return
    pytest.fail(f"the keyboard never reaches {label!r}")


def press(page, *labels):
    for label in labels:
        if page.evaluate("document.activeElement.innerText.trim()") != label:
            go_to(page, label)
        with page.expect_response(lambda response: response.request.method == "POST"):
            page.keyboard.press("Enter")
        page.locator(".htmx-request:not([data-background])").wait_for(state="detached")


def tick(page, label):
    go_to(page, label)
    page.keyboard.press("Space")


def test_a_whole_match_by_keyboard(address, new_tablet):
    page = new_tablet(address)
    page.goto("/")
    go_to(page, "Hoppa till innehållet")
    page.keyboard.press("Enter")
    page.keyboard.press("Tab")
    expect(page.get_by_role("link", name="Snabbrunda")).to_be_focused()
    press(page, "Starta match")
    for turn in range(3):
        press(page, "Vi besegrade en varelse", "Dra scenario", "Lyckades")
        tick(page, "Fysiskt")
        press(page, "Svara", *["Nästa lags tur"] * 2 if turn < 2 else ["Visa resultatet"])
    expect(page.get_by_role("heading", name="Lag Sol vann!")).to_be_focused()
    assert scores(page) == [12, 0]


def test_on_a_phone_no_pinned_part_or_menu_hides_the_focus(address, new_tablet):
    page = new_tablet(address, PHONE)
    page.goto("/")
    press(page, "Starta match", "Dra scenario", "Lyckades")
    go_to(page, "Mer")
    page.keyboard.press("Enter")
    go_to(page, "Matchens historik")
    go_to(page, "Fysiskt", "Shift+Tab")


def test_without_contact_the_focus_stays_in_the_message_and_then_goes_on(tablet):
    tablet.goto("/")
    press(tablet, "Starta match")
    go_to(tablet, "Dra scenario")
    tablet.context.set_offline(True)
    tablet.keyboard.press("Enter")
    message = tablet.get_by_role("alertdialog")
    for key in ("Tab", "Shift+Tab"):
        for control in (message.get_by_role("button"), message.get_by_role("link")):
            expect(control).to_be_focused(**POLL)
            tablet.keyboard.press(key)
    tablet.context.set_offline(False)
    expect(tablet.get_by_role("heading", name="Läs högt")).to_be_focused(**POLL)


def test_a_lesson_by_keyboard_and_a_pause_lends_the_focus(address, new_tablet):
    facilitator, table = new_tablet(address), new_tablet(address)
    facilitator.goto("/lektion")
    press(facilitator, "Starta en lektion")
    code = facilitator.locator("[data-lesson-code]").get_attribute("data-lesson-code")
    table.goto("/")
    go_to(table, "Lektionskod")
    table.keyboard.type(f"{code}\n")
    table.wait_for_url("**/ga-med/*")
    press(table, "Starta match")
    table.wait_for_url("**/match/*")
    press(table, "Dra scenario", "Lyckades")
    tick(table, "Fysiskt")

    press(facilitator, "Pausa alla bord")
    pause = table.get_by_role("alertdialog", name="Titta upp!")
    expect(pause).to_be_focused(**POLL)
    for key in ("Tab", "Tab", "Shift+Tab"):
        table.keyboard.press(key)
        expect(pause.get_by_role("link")).to_be_focused()
    expect(table.locator("#announcer")).to_be_empty()
    press(facilitator, "Fortsätt spela")
    expect(table.get_by_label("Fysiskt")).to_be_focused(**POLL)
    press(table, "Svara", "Kalla på spelledaren")
    expect(table.locator("#call")).to_be_focused()

    press(facilitator, "Avsluta lektionen")
    go_to(facilitator, "Prata om lektionen")
    facilitator.keyboard.press("Enter")
    expect(facilitator.get_by_role("button", name="Nästa")).to_be_visible(**POLL)
    facilitator.keyboard.press("ArrowRight")
    expect(facilitator.get_by_role("heading", name="Knuffen")).to_be_focused()
