import pytest
from playwright.sync_api import expect

from tests.helpers.browser import LANDSCAPE, PHONE, PORTRAIT, assert_accessible, overflow, tap
from tests.ishav.tables import CARDS, DECK, animal, seated


def test_three_players_play_to_the_end_with_no_axe_violation(address, new_tablet):
    page = new_tablet(address, reduced_motion="reduce")
    page.goto("/ishavsspelet/regler")
    assert_accessible(page)
    page.get_by_role("link", name="Till spelet").tap()
    page.get_by_label("3 spelare").check()
    assert_accessible(page)
    page.get_by_role("button", name="Starta spelet").tap()
    page.wait_for_url("**/spel/*")

    checked = set()
    while not page.locator("[data-result]").count():
        button = page.locator("main button.primary").first
        kind = {button.inner_text().split()[0], page.locator(".table").get_attribute("class")}
        if not kind <= checked:  # each kind of screen, and each player's colour
            checked |= kind
            assert_accessible(page)
        assert overflow(page) == (0, 0), page.locator("main").inner_text()
        heading = page.locator("h1").element_handle()
        button.press("Enter")  # a finger would have to wait for the shield against double taps
        heading.wait_for_element_state("hidden")

    assert {"Visa", "Lägg", "Attackera", "Nästa"} <= checked
    assert page.get_by_text("Inga djur kvar").count() == 2
    assert_accessible(page)


@pytest.mark.parametrize("viewport", [PORTRAIT, PHONE], ids=["portrait", "phone"])
def test_a_function_card_and_real_dice_are_played_by_touch(address, new_tablet, dealt, viewport):
    hands = [CARDS["renen"]], [CARDS["lammeln"], CARDS["korpen"]]
    page = new_tablet(address, viewport)
    page.goto(dealt(seated(*hands, cards={1: ["kompassen"]}, advantages=DECK.advantages)))
    for label in ("Visa mina kort", "Lägg Renen", "Visa mina kort", "Lägg Lämmeln"):
        tap(page, label)
    page.get_by_role("link", name="Bo").tap()
    page.get_by_role("heading", name="Ge surfplattan till Bo").wait_for()
    assert_accessible(page)
    tap(page, "Visa mina kort")
    assert_accessible(page)
    for label in ("Spela Kompassen", "2", "1"):
        tap(page, label)
    assert page.get_by_role("img", name="Kraft: 5 av 7").is_visible()
    assert page.locator("h1").inner_text() == "Bo, slå för nästa i flocken!"
    assert overflow(page)[0] == 0
    assert_accessible(page)


def test_with_no_contact_a_hand_hides_and_does_not_open_by_itself(tablet, dealt):
    tablet.goto(dealt(seated([CARDS["renen"]], [CARDS["lammeln"]])))
    message, card = tablet.get_by_role("alertdialog"), tablet.get_by_role("heading", name="Renen")
    tablet.context.set_offline(True)
    tablet.get_by_role("button", name="Visa mina kort").tap()
    expect(message).to_be_visible()
    tablet.context.set_offline(False)
    expect(tablet.locator("h1")).to_have_text("Ge surfplattan till Ali", timeout=20_000)

    for role, way_out in (("link", "Göm korten"), ("button", "Lägg Renen")):
        tap(tablet, "Visa mina kort")
        expect(card).to_be_visible()
        tablet.context.set_offline(True)
        tablet.get_by_role(role, name=way_out).tap()
        expect(message).to_be_visible()
        assert "Renen" not in tablet.locator("main").inner_text()
        tablet.context.set_offline(False)
        expect(message).to_be_hidden(timeout=20_000)
    expect(tablet.locator("h1")).to_have_text("Bo, välj ett djur!")


@pytest.mark.parametrize("viewport", [LANDSCAPE, PORTRAIT, PHONE], ids=["wide", "tall", "phone"])
def test_tapping_on_at_the_next_meeting_opens_no_hand(address, new_tablet, dealt, viewport):
    page = new_tablet(address, viewport)
    page.goto(dealt(seated([animal(9)], [animal(4), animal(3)])))
    for label in ("Visa mina kort", "Lägg Djur 9", "Visa mina kort", "Lägg Djur 4", "5", "6"):
        tap(page, label)
    tapped = page.get_by_role("button", name="Nästa möte").bounding_box()
    tap(page, "Nästa möte")
    hand = page.get_by_role("button", name="Visa mina kort").bounding_box()
    assert abs(hand["y"] - tapped["y"]) > max(hand["height"], tapped["height"])
