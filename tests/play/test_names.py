"""Names that cannot be seen, or that run from right to left."""

import pytest

from tests.helpers.browser import tap

pytestmark = pytest.mark.database("sqlite")
SET_UPS = [
    ("/", "Namn på lag 1", "Starta match", "Lag Måne"),
    ("/ishavsspelet", "Namn på spelare 1", "Starta spelet", "Spelare 2"),
]

# Where on the screen the first of each text starts, within an element.
LEFT_EDGES = """(element, texts) => texts.map((text) => {
    const nodes = document.createTreeWalker(element, NodeFilter.SHOW_TEXT), range = new Range();
    while (!nodes.nextNode().data.includes(text));
    const at = nodes.currentNode.data.indexOf(text);
    range.setStart(nodes.currentNode, at);
    range.setEnd(nodes.currentNode, at + 1);
    return range.getBoundingClientRect().left;
})"""


@pytest.mark.parametrize(("page", "field", "start", "other"), SET_UPS)
def test_a_name_needs_something_visible_of_its_own(visitor, page, field, start, other):
    for name in ("\u200b", "\u200f\u2060", "\u3164", "\u2800 \ufe0f"):
        visitor.open(page).fill(field, name).press(start)
        assert (visitor.status, "osynliga tecken" in visitor.text) == (422, True), ascii(name)
    assert "olika namn" in visitor.open(page).fill(field, f"{other}\u200b").press(start).text
    assert "🐯" in visitor.open(page).fill(field, "🐯").press(start).text


@pytest.mark.parametrize("name", ["النمور", "Tigrar\u202e", "Tigrar\u200f", "\u2067Tigrar"])
def test_a_name_reorders_nothing_beside_it(tablet, visitor, name):
    def assert_left_to_right(selector, *texts):
        edges = tablet.locator(selector).evaluate(LEFT_EDGES, texts)
        assert edges == sorted(edges)

    match = visitor.fill("Namn på lag 1", name).press("Starta match").response.url.path
    tablet.goto(match)
    assert_left_to_right("h1", name[2], ",", "!")
    tap(tablet, "Vi besegrade en varelse")
    tablet.goto(f"{match}/historik")
    assert_left_to_right(".lead", name[2], "1", "0", "Måne")
