"""A phone and a projector, and a clicker."""

import pytest
from playwright.sync_api import expect

from tests.helpers.browser import (
    HOLD_SHIELD,
    PHONE,
    assert_accessible,
    overflow,
    slide_heading,
    tap,
)
from tests.helpers.lesson import play_scenario

PROJECTOR = {"width": 1920, "height": 1080}
POLL = {"timeout": 30_000}
SHOWN = ".slide:not([hidden])"


def press(page, *keys):
    expect(page.locator("[data-stepper]")).to_be_visible()
    for key in keys:
        page.keyboard.press(key)


@pytest.fixture
def device(teacher, address, new_tablet):
    def with_the_key(page, viewport):
        opened = new_tablet(address, viewport)
        opened.goto(teacher.link)
        opened.goto(str(page))
        return opened

    return with_the_key


def test_a_phone_turns_a_projector_that_has_no_key_from_the_rules_to_the_closing(
    teacher, device, address, new_tablet
):
    lesson = teacher.lesson()
    phone, projector = device(lesson.overview, PHONE), new_tablet(address, PROJECTOR)
    projector.goto(lesson.projector)

    def turn(to, button="Nästa bild"):
        expect(phone.locator(".tap-shield")).to_have_count(0)
        tap(phone, button)
        expect(slide_heading(projector)).to_contain_text(to, **POLL)

    for slide in ("Om någon far illa", "Fyra sätt", "Gå med!"):
        turn(slide)
    table = lesson.join()
    play_scenario(table)
    table.press("Kalla på spelledaren")
    expect(phone.get_by_role("link", name="Bord 1 kallar")).to_be_in_viewport(**POLL)
    expect(phone.get_by_role("button", name="Avsluta spelet")).to_be_in_viewport()
    assert overflow(phone)[0] == 0
    assert_accessible(phone)
    turn("Tack för att", "Avsluta spelet")
    turn("Vad mötte vi?")
    turn("Knuffen")
    projector.goto(lesson.projector)
    expect(slide_heading(projector)).to_contain_text("Knuffen", **POLL)
    turn("Vilket våld")
    turn("Vad gjorde det svårt")


def test_a_clicker_goes_to_the_debrief_and_back_though_a_table_is_in_a_scenario(teacher, device):
    lesson = teacher.lesson()
    lesson.join().press("Dra scenario")
    lesson.order("Avsluta lektionen")
    projector = device(f"{lesson.projector}#tables", PROJECTOR)
    phone = device(lesson.overview, PHONE)
    expect(projector.get_by_text("Gör klart scenariot")).to_be_visible()
    for key, on_projector, on_phone in (
        ("ArrowRight", "Vad mötte vi?", "Vad mötte vi?"),
        ("ArrowLeft", "Tack för att ni spelade!", "Borden spelar"),
    ):
        press(projector, key)
        expect(slide_heading(projector)).to_have_text(on_projector, **POLL)
        expect(phone.locator("#current-slide")).to_have_text(on_phone, **POLL)


def test_a_clicker_skips_the_debrief_only_without_a_network(teacher, device):
    lesson = teacher.lesson()
    table = lesson.join()
    projector = device(f"{lesson.projector}#tables", PROJECTOR)
    skip = projector.get_by_role("link", name="Hoppa över samtalet")
    expect(skip).to_be_hidden()
    press(projector, "PageDown", "PageDown")
    expect(skip).to_be_in_viewport()
    assert overflow(projector) == (0, 0)
    expect(skip).to_be_hidden(**POLL)
    expect(slide_heading(projector)).to_have_text("Gå med!")
    assert table.press("Vi besegrade en varelse").scores == [1, 0]

    projector.context.set_offline(True)
    expect(projector.locator("html.offline")).to_have_count(1, **POLL)
    press(projector, "PageDown")
    expect(slide_heading(projector)).to_contain_text("Vad gjorde det svårt")


def test_the_debrief_can_be_skipped_on_purpose(teacher, device):
    lesson = teacher.lesson()
    lesson.join()
    projector = device(f"{lesson.projector}#tables", PROJECTOR)
    press(projector, "End")
    expect(slide_heading(projector)).to_contain_text("Vad gjorde det svårt")
    press(projector, "PageUp", "PageDown")
    projector.get_by_role("link", name="Hoppa över samtalet").click()
    expect(slide_heading(projector)).to_contain_text("Vad gjorde det svårt")


def test_a_press_just_after_play_has_ended_does_not_skip_the_debrief(teacher, device):
    lesson = teacher.lesson()
    lesson.join()
    projector = device(f"{lesson.projector}#tables", PROJECTOR)
    no_news = {"status": 204, "headers": {"X-Beastander": "1"}}
    projector.route("**/nytt?*", lambda poll: poll.fulfill(**no_news))
    press(projector, "PageDown")
    lesson.order("Avsluta lektionen")
    press(projector, "PageDown")
    expect(slide_heading(projector)).to_have_text("Gå med!")
    projector.unroute_all()
    expect(slide_heading(projector)).to_have_text("Tack för att ni spelade!", **POLL)
    press(projector, "PageDown")
    expect(slide_heading(projector)).to_have_text("Vad mötte vi?", **POLL)


def test_a_clicker_without_a_key_waits_for_a_table_in_a_scenario(teacher, address, new_tablet):
    lesson = teacher.lesson()
    lesson.join().press("Dra scenario")
    lesson.order("Avsluta lektionen")
    projector = new_tablet(address, PROJECTOR)
    projector.goto(lesson.projector)
    press(projector, "PageDown")
    expect(projector.get_by_text("när borden är klara")).to_be_in_viewport()
    expect(slide_heading(projector)).to_have_text("Tack för att ni spelade!")


def test_a_clicker_gets_back_from_a_debrief_that_it_opened_during_play(teacher, device):
    lesson = teacher.lesson()
    play_scenario(lesson.join())
    projector = device(f"{lesson.projector}/samtal#start", PROJECTOR)
    press(projector, "PageUp")
    expect(slide_heading(projector)).to_have_text("Gå med!")


def test_a_slow_double_tap_on_the_next_slide_does_not_end_play(teacher, device):
    lesson = teacher.lesson()
    lesson.join()
    lesson.look().press("Nästa bild", "Nästa bild")
    phone = device(lesson.overview, PHONE)
    phone.evaluate(HOLD_SHIELD)
    tap(phone, "Nästa bild")
    box = phone.get_by_role("button", name="Avsluta spelet").bounding_box()
    phone.locator(".tap-shield").evaluate("(it) => (it.getAnimations()[0].currentTime = 1000)")
    middle = [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2]
    assert phone.evaluate("(at) => document.elementFromPoint(...at).matches('.tap-shield')", middle)


def test_the_phone_follows_the_projectors_back_and_forward(teacher, device):
    lesson = teacher.lesson()
    play_scenario(lesson.join())
    lesson.order("Avsluta lektionen")
    projector = device(f"{lesson.projector}#tables", PROJECTOR)
    phone = device(lesson.overview, PHONE)
    for turn, on_projector, on_phone in (
        (lambda: press(projector, "ArrowRight"), "Vad mötte vi?", "Vad mötte vi?"),
        (projector.go_back, "Tack för att ni spelade!", "Borden spelar"),
        (projector.go_forward, "Vad mötte vi?", "Vad mötte vi?"),
    ):
        turn()
        expect(phone.locator("#current-slide")).to_have_text(on_phone, **POLL)
        expect(slide_heading(projector)).to_have_text(on_projector, **POLL)


def test_a_clicker_takes_the_beats_offline_and_the_phone_catches_up(teacher, device):
    slides = str(teacher.on_the_projector())
    projector = device(slides, PROJECTOR)
    phone = device(slides.replace("/projektor/", "/lektion/"), PHONE)
    projector.context.set_offline(True)
    press(projector, "ArrowDown", "Space", "Enter", "ArrowUp", "PageDown")
    expect(projector.locator(f"{SHOWN} [data-place]")).to_be_visible()
    press(projector, "b")
    expect(projector.locator("html.blank")).to_have_count(1)
    press(projector, "Space")  # only brings the slide back
    expect(projector.locator("html.blank, input.way:checked")).to_have_count(0)
    press(projector, "Space", "Space")
    expect(projector.locator("[data-follow-up=direct]:visible")).to_have_count(1)
    assert overflow(projector) == (0, 0)
    press(projector, "2")
    expect(projector.locator(f"{SHOWN} [value=distract]:checked")).to_have_count(1)
    press(projector, "1", "Space")

    projector.context.set_offline(False)
    expect(phone.locator("#current-slide")).to_have_text("Och sedan?", **POLL)
    assert_accessible(projector)
    tap(phone, "Kooperation")
    expect(projector.locator("[value=cooperate]:checked")).to_have_count(1, **POLL)
    swapped = projector.locator(f"{SHOWN} [data-scenario]").inner_text()
    tap(phone, "Byt scenario")
    expect(projector.get_by_text(swapped)).to_have_count(0, **POLL)

    press(projector, "Enter", "Enter", "Enter", "Enter")
    expect(phone.locator("#current-slide")).to_have_text("Det här såg vi", **POLL)
    projector.goto("/")
    projector.goto(slides)
    expect(projector.locator(f"{SHOWN} .right-answer")).to_be_visible()
