"""static/js/patch.js"""

from random import Random

import pytest
from playwright.sync_api import expect

from tests.support.browser import tap

# The page's title and screen, less what scripts add to it after it is shown.
AS_SENT = """(page) => {
    const screen = (page.getElementById("screen") ?? page.body).cloneNode(true);
    for (const element of screen.querySelectorAll("*")) {
        for (const name of ["tabindex", "hidden"]) element.removeAttribute(name);
        const classes = [...element.classList].join(" ");
        const others = [...element.attributes].filter(({ name }) => name !== "class");
        const attributes = others.map(({ name, value }) => [name, value]).sort();
        element.getAttributeNames().forEach((name) => element.removeAttribute(name));
        element.title = JSON.stringify([classes, attributes]);
    }
    return [page.title, ...screen.innerHTML.trim().split(/\\s*(?=<)/)];
}"""
IN_REPLY = f'(html) => ({AS_SENT})(new DOMParser().parseFromString(html, "text/html"))'
AFTER_THE_MENU = "new Promise((done) => setTimeout(done, 150))"  # timers of one length keep order


@pytest.mark.parametrize(
    ("start", "label"), [("/", "Starta match"), ("/ishavsspelet", "Starta spelet")]
)
def test_after_any_tap_the_screen_is_what_the_server_sent(tablet, start, label):
    tablet.goto(start)
    tap(tablet, label)
    random, compared = Random(1), 0
    for _tap in range(40):
        if (box := tablet.locator("[type=checkbox]")).count():
            box.first.evaluate("(box) => (box.checked = true)")
        buttons = tablet.locator("form[hx-post] button:enabled:not([value=end])").all()
        if not buttons:
            break
        with tablet.expect_response(lambda response: response.request.method == "POST") as reply:
            random.choice(buttons).evaluate("(button) => button.click()")
        tablet.locator(".htmx-request").wait_for(state="detached")
        tablet.evaluate(AFTER_THE_MENU)
        shown = tablet.evaluate(f"({AS_SENT})(document)")
        assert shown == tablet.evaluate(IN_REPLY, reply.value.text())
        compared += 1
    assert compared >= 10


def test_the_scoreboard_is_kept_and_each_new_point_pops(tablet):
    tablet.goto("/")
    tap(tablet, "Starta match")
    tablet.reload()
    tablet.evaluate("""() => {
        window.scoreboard = document.querySelector(".scoreboard");
        window.pops = 0;
        scoreboard.onanimationstart = ({ target }) => (pops += target.matches(".score-number"));
    }""")
    for pops in (1, 2):
        tablet.get_by_text("Mer", exact=True).tap()
        tap(tablet, "+1 Lag Sol")
        expect(tablet.locator(".menu")).not_to_have_attribute("open", "")
        while tablet.evaluate("document.getAnimations().length"):
            tablet.wait_for_timeout(50)
        assert tablet.evaluate("[scoreboard.isConnected, pops]") == [True, pops]
