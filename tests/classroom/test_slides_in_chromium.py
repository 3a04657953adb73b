"""What the projector records, and ticks on the class's page, with scripts and poor wifi."""

import pytest
from playwright.sync_api import expect

from tests.classroom.teacher import on_slides, ticked
from tests.helpers.browser import assert_accessible, slide_heading
from tests.helpers.server import wait_until

SHOWN = ".slide:not([hidden])"


@pytest.fixture
def projector(teacher, tablet):
    """On the first scenario of six."""
    slides = teacher.on_the_projector()
    tablet.clock.install()
    tablet.goto(teacher.link)
    tablet.goto(str(slides))
    tablet.clock.pause_at(tablet.evaluate("Date.now() / 1000 + 1"))
    while not tablet.locator(f"{SHOWN} [data-scenario]").count():
        tablet.keyboard.press("PageDown")
    return tablet


def click(page, times):
    for _press in range(times):
        page.keyboard.press("PageDown")


def test_what_was_read_in_an_outage_counts_though_the_tab_is_closed(projector, teacher):
    projector.context.set_offline(True)
    click(projector, 11)  # past the first answer, to the second
    projector.clock.run_for(4000)
    context = projector.context
    projector.close()
    context.set_offline(False)
    context.new_page().goto("/")
    wait_until(lambda: "helklass" in teacher.summary().text)
    assert "helklass, 1 scenario" in teacher.summary().text


def test_holding_the_clicker_goes_to_the_closing_past_no_answer(projector):
    sent = []
    projector.on("request", lambda request: sent.append((request.method, request.url)))
    for _repeat in range(5):
        projector.keyboard.down("PageDown")
    projector.keyboard.up("PageDown")
    projector.clock.run_for(4000)
    expect(slide_heading(projector)).to_contain_text("Vad gjorde det svårt")
    assert ("POST", projector.url.partition("#")[0]) not in sent


def test_a_swapped_scenario_leaves_the_show_and_the_class_remembers(projector, teacher):
    swapped = projector.locator(f"{SHOWN} [data-scenario]").inner_text()
    with projector.expect_response(projector.url.partition("#")[0]):
        projector.get_by_role("button", name="Byt scenario").tap()
    expect(projector.locator(f"{SHOWN} [data-scenario]")).not_to_have_text(swapped)
    expect(projector.get_by_text(swapped)).to_have_count(0)
    assert swapped not in on_slides(teacher.device.open(teacher.on_the_projector()))


def test_an_open_show_drops_a_topic_and_stays_among_the_scenarios(projector, teacher):
    teacher.leave_out("rast")
    projector.clock.resume()
    expect(projector.locator("[data-scenario]")).to_have_count(2, timeout=30_000)
    expect(projector.locator(f"{SHOWN} [data-scenario]")).to_be_visible()


def test_a_tick_on_the_classs_page_counts_at_once_and_so_does_taking_it_back(teacher, tablet):
    tablet.goto(teacher.link)
    tablet.get_by_text("Ämnen, spelsätt och språk").tap()
    for expected in ({"buss"}, set()):
        with tablet.expect_response(lambda reply: reply.request.method == "POST"):
            tablet.get_by_label("buss").tap()
        expect(tablet.locator("[name=was_left_out]")).to_have_count(len(expected))
        assert ticked(teacher.page()) == expected
    assert_accessible(tablet)
    tablet.get_by_role("link", name="Glöm på den här enheten").tap()
    expect(tablet.locator("[data-private-link]")).to_be_visible()
    assert_accessible(tablet)
