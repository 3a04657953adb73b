"""A pause reaches a table on whatever page it has open."""

import pytest
from playwright.sync_api import expect

from tests.helpers.browser import assert_accessible, tap
from tests.helpers.crawl import crawl


def is_paused(visitor):
    return visitor.page.select_one("#lesson-bar .pause") is not None


def test_every_page_that_a_table_can_reach_has_the_pause_but_the_help(lesson):
    table = lesson.join().press("Avsluta matchen")
    table.follow("Spela igen")
    lesson.order("Pausa alla bord")
    assert is_paused(table.reload())
    lesson.order("Fortsätt spela")
    match = table.press("Starta match", "Dra scenario").response.url
    lesson.order("Pausa alla bord")
    paused = {}
    for _page, _address, status in crawl(table, match):
        if status == 200 and table.page.select("#screen"):
            paused[table.response.url.path] = is_paused(table)
    assert {"/", "/utseende", f"{match.path}/historik"} < paused.keys()
    assert any(path.startswith("/flagga/") for path in paused)
    assert [path for path in paused if not paused[path]] == ["/hjalp"]


@pytest.mark.parametrize("link", ["Regler", "Text och färger"])
def test_an_open_page_is_covered_and_uncovered(lesson, tablet, link):
    def wake():
        tablet.evaluate("document.dispatchEvent(new Event('visibilitychange'))")

    tablet.goto(lesson.type_code().response.url.path)
    tap(tablet, "Starta match")
    tablet.locator(".table").wait_for()
    tablet.goto(tablet.locator(".toolbar a", has_text=link).get_attribute("href"))
    lesson.order("Pausa alla bord")
    wake()
    expect(tablet.get_by_role("alertdialog")).to_contain_text("Titta upp!", timeout=20_000)
    assert_accessible(tablet)
    lesson.order("Fortsätt spela")
    wake()
    expect(tablet.get_by_role("alertdialog")).to_be_hidden(timeout=20_000)


def test_the_next_class_on_the_tablet_is_not_held_by_a_lesson_left_paused(lesson):
    table = lesson.join()
    lesson.order("Pausa alla bord")
    assert is_paused(table.open("/"))
    assert not is_paused(table.press("Vi är inte med i den här lektionen"))


def test_a_facilitator_who_has_joined_as_a_table_can_end_the_pause(lesson):
    lesson.facilitator.open("/").fill("Lektionskod", lesson.code).press("Gå med", "Starta match")
    lesson.order("Pausa alla bord")
    assert not is_paused(lesson.look())
    assert not is_paused(lesson.facilitator.open(lesson.projector))
