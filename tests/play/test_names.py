"""Names that cannot be seen, that are long, or that run from right to left."""

import pytest

from tests.helpers.browser import tap
from tests.helpers.library import add_set, scenario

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
BROKEN_WORDS = """() => {
    const nodes = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const range = new Range(), broken = [];
    for (let node; (node = nodes.nextNode()); ) {
        if (node.parentElement.closest(".visually-hidden, details:not([open])")) continue;
        for (const { 0: word, index } of node.data.matchAll(/\\p{L}+/gu)) {
            range.setStart(node, index);
            range.setEnd(node, index + word.length);
            const lines = new Set([...range.getClientRects()].map(({ top }) => top));
            if (lines.size > 1) broken.push(word);
        }
    }
    return broken;
}"""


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


def test_a_class_or_a_lesson_needs_a_visible_name_too(visitor):
    visitor.open("/klass").fill("Klassens namn", "\u200b").press("Skapa klass")
    assert (visitor.status, "osynliga tecken" in visitor.text) == (422, True)
    visitor.open("/lektion").fill("Lektionens namn (frivilligt)", "\u3164").press(
        "Starta en lektion"
    )
    assert (visitor.status, "osynliga tecken" in visitor.text) == (422, True)


@pytest.mark.parametrize("text", ["system", "200"])
def test_no_word_breaks_on_a_small_phone(address, new_tablet, visitor, database, text):
    add_set(database, [scenario(title="Omklädningsrummet")])
    phone = new_tablet(address, {"width": 360, "height": 640})
    phone.context.add_cookies(
        [{"name": "display", "value": f"{text}.light.normal", "url": address}]
    )
    visitor.open("/").fill("Namn på lag 1", "Superhjältarna")
    broken = {}
    for label in ("Starta match", "Dra scenario", "Lyckades", "Svara", "Avsluta matchen"):
        if label == "Svara":
            story, button = phone.locator("[data-scenario]"), phone.locator("[value=answer]")
            assert story.bounding_box()["y"] < button.bounding_box()["y"]
            visitor.tick("Fysiskt")
        phone.goto(visitor.press(label).response.url.path)
        phone.evaluate("document.fonts.ready")
        broken[label] = phone.evaluate(BROKEN_WORDS)
    assert phone.locator("html").get_attribute("data-text") == text
    assert {label: words for label, words in broken.items() if words} == {}
