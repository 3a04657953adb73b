"""What did not reach the server is sent again, also after a reload or from another page."""

import pytest
from playwright.sync_api import expect

from tests.helpers.browser import tap
from tests.helpers.library import add_set, scenario

RETRIED = {"timeout": 20_000}


def lose_posts(page):
    page.route("**/*", lambda r: r.abort() if r.request.method == "POST" else r.continue_())


@pytest.fixture
def with_a_lost_point(tablet):
    tablet.goto("/")
    tap(tablet, "Starta match")
    lose_posts(tablet)
    tablet.get_by_role("button", name="Vi besegrade en varelse").tap()
    expect(tablet.get_by_role("alertdialog")).to_be_visible()
    return tablet


def test_a_move_survives_a_reload(with_a_lost_point):
    tablet = with_a_lost_point
    tablet.reload()
    expect(tablet.get_by_role("alertdialog")).to_be_visible()
    tablet.unroute_all(behavior="wait")
    expect(tablet.locator("[data-team-score]")).to_have_text(["1", "0"], **RETRIED)
    expect(tablet.get_by_role("alertdialog")).to_be_hidden()


def test_a_move_is_sent_from_another_page(with_a_lost_point):
    tablet, match = with_a_lost_point, with_a_lost_point.url
    tablet.goto("/regler")
    with tablet.expect_response(match):
        tablet.unroute_all(behavior="wait")
    assert tablet.url.endswith("/regler")
    tablet.goto(match)
    expect(tablet.locator("[data-team-score]")).to_have_text(["1", "0"])


def test_a_tick_says_that_it_is_not_saved_and_survives_a_reload(tablet, database):
    add_set(database, [scenario(1), scenario(2)])
    tablet.goto("/scenarier/provet")
    box, status = tablet.locator("[name=chosen]").first, tablet.locator("#chosen-count")
    lose_posts(tablet)
    box.check()
    expect(status).to_have_text("Inte sparat än. Vi försöker igen.")
    tablet.reload()
    expect(box).to_be_checked()
    tablet.unroute_all(behavior="wait")
    expect(status).to_have_text("1 scenario är valt.", **RETRIED)


def test_an_entry_that_outlives_its_tab_is_sent_from_the_next_one(tablet):
    tablet.goto("/regler")
    lose_posts(tablet)
    tablet.evaluate("outbox.send('key', '/valda-scenarier', { shown: 1 }, { outlivesTab: true })")
    tablet.close()
    later = tablet.context.new_page()
    with later.expect_request("**/valda-scenarier") as sent:
        later.goto("/hjalp")
    assert sent.value.post_data == "shown=1"
    later.wait_for_function("() => localStorage.length === 0")
