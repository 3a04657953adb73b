"""The second half of a double tap presses nothing on the next screen."""

import pytest
from playwright.sync_api import expect

from tests.helpers.browser import HOLD_SHIELD, scores, tap


@pytest.fixture
def tablet(tablet):
    tablet.add_init_script(HOLD_SHIELD)
    return tablet


def tap_middle(page, control):
    box = control.bounding_box()
    spot = [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2]
    page.touchscreen.tap(*spot)
    return spot


def is_shielded(page, spot):
    return page.evaluate("(at) => document.elementFromPoint(...at).className", spot) == "tap-shield"


def let_go(page):
    page.evaluate("document.getAnimations().forEach((animation) => animation.finish())")
    expect(page.locator(".tap-shield")).to_have_count(0)


def start_match(page):
    page.goto("/")
    page.get_by_role("button", name="Starta match").press("Enter")
    page.wait_for_url("**/match/*")


def test_a_second_tap_on_a_swapped_screen_presses_nothing(tablet):
    start_match(tablet)
    spot = tap_middle(tablet, tablet.get_by_role("button", name="Nästa lags tur"))
    expect(tablet.locator("[data-turn='2']")).to_be_visible()
    posts = []
    tablet.on("request", lambda request: request.method == "POST" and posts.append(request))
    tablet.touchscreen.tap(*spot)
    assert is_shielded(tablet, spot)
    let_go(tablet)
    assert posts == []
    expect(tablet.locator("[value=next]")).to_have_css("touch-action", "manipulation")  # no zoom


def test_a_quick_tap_somewhere_else_counts(tablet):
    start_match(tablet)
    tap(tablet, "Vi besegrade en varelse")
    expect(tablet.locator(".tap-shield")).to_be_visible()
    tap(tablet, "Ångra")
    assert scores(tablet) == [0, 0]


def test_a_new_page_is_shielded_where_the_finger_was(tablet):
    tablet.goto("/lektion")
    spot = tap_middle(tablet, tablet.get_by_role("button", name="Starta en lektion"))
    tablet.locator("[data-lesson-code]").wait_for()
    assert is_shielded(tablet, spot)
    let_go(tablet)
    tablet.reload()
    assert not is_shielded(tablet, spot)


def test_a_key_raises_no_shield(tablet):
    start_match(tablet)
    tablet.get_by_role("button", name="Nästa lags tur").press("Enter")
    expect(tablet.locator("[data-turn='2']")).to_be_visible()
    assert tablet.locator(".tap-shield").count() == 0
