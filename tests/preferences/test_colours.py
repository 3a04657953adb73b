import pytest
from playwright.sync_api import expect

from tests.helpers.browser import assert_accessible, tap

LIGHT, DARK = "rgb(251, 246, 236)", "rgb(23, 21, 43)"
WHITE, BLACK = "rgb(255, 255, 255)", "rgb(0, 0, 0)"


def test_colours_follow_the_device_until_they_are_chosen_also_without_javascript(
    address, new_tablet
):
    page = new_tablet(address, java_script_enabled=False)
    page.goto("/utseende")
    for label, scheme, contrast, paper in (
        (None, "light", "no-preference", LIGHT),
        (None, "dark", "no-preference", DARK),
        (None, "light", "more", WHITE),
        (None, "dark", "more", BLACK),
        ("Ljusa", "dark", "more", WHITE),
        ("Vanlig", "dark", "more", LIGHT),
        ("Mörka", "light", "more", DARK),
        ("Hög", "light", "no-preference", BLACK),
    ):
        page.emulate_media(color_scheme=scheme, contrast=contrast)
        if label:
            tap(page, label)
            expect(page.get_by_role("button", name=label, pressed=True)).to_be_focused()
        expect(page.locator("body")).to_have_css("background-color", paper)
    page.emulate_media(media="print")
    expect(page.locator("body")).to_have_css("color", "rgb(38, 35, 74)")


def test_in_the_systems_own_colours_a_won_step_still_shows(address, new_tablet):
    page = new_tablet(address, forced_colors="active")
    page.goto("/")
    tap(page, "Starta match")
    tap(page, "Vi besegrade en varelse")
    expect(page.locator(".track .won")).to_have_css("background-color", BLACK)
    expect(page.locator(".track i").nth(1)).not_to_have_css("background-color", BLACK)


def pages_of_every_feature(page):
    for path in (
        "/",
        "/regler",
        "/utseende",
        "/tillganglighet",
        "/support",
        "/admin",
        "/ishavsspelet",
    ):
        page.goto(path)
        yield
    tap(page, "Starta spelet")
    page.wait_for_url("**/spel/*")
    yield
    page.goto("/lektion")
    tap(page, "Starta en lektion")
    overview = page.url
    code = page.locator("[data-lesson-code]").get_attribute("data-lesson-code")
    page.goto(f"/ga-med?kod={code}")
    tap(page, "Gå med")
    tap(page, "Starta match")
    page.wait_for_url("**/match/*")
    for label in ("Vi besegrade en varelse", "Dra scenario", "Lyckades", "Svara"):
        if label == "Svara":
            page.get_by_label("Fysiskt").tap()
        tap(page, label)
        yield
    page.goto(overview)
    yield


@pytest.mark.parametrize(
    ("scheme", "contrast"), [("dark", "no-preference"), ("light", "more"), ("dark", "more")]
)
def test_no_feature_has_an_axe_violation_in_other_colours(admin_tablet, scheme, contrast):
    admin_tablet.emulate_media(color_scheme=scheme, contrast=contrast)
    for _ in pages_of_every_feature(admin_tablet):
        assert_accessible(admin_tablet)
