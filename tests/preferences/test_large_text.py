import pytest
from playwright.sync_api import expect

from tests.helpers.browser import LANDSCAPE, PHONE, overflow, tap

# Text that is cut off, leaves the screen or lies over other text, and what stays put on scrolling.
FAULTS = """() => {
    const lines = [], faults = [], range = document.createRange();
    scrollTo(0, 0);
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
        const { data, parentElement: parent } = texts.currentNode;
        if (!data.trim() || !parent.checkVisibility() || parent.closest(".visually-hidden, .skip"))
            continue;
        if (parent.clientWidth && parent.scrollWidth > parent.clientWidth + 1)
            faults.push(`cut: ${data}`);
        range.selectNode(texts.currentNode);
        for (const box of range.getClientRects()) {
            const middle = box.y + box.height / 2;
            const under = lines.find(([, other]) => other.top < middle && middle < other.bottom
                && Math.min(box.right, other.right) - Math.max(box.left, other.left) > 1);
            if (under) faults.push(`${data} over ${under[0]}`);
            if (box.left < 0 || box.right > innerWidth) faults.push(`outside: ${data}`);
            lines.push([data, box]);
        }
    }
    const parts = [...document.querySelectorAll(".scoreboard")];
    const before = parts.map((part) => part.getBoundingClientRect().y);
    scrollTo(0, 40);
    const stuck = (part, i) => scrollY && part.getBoundingClientRect().y === before[i];
    return [...faults, ...parts.filter(stuck).map((part) => `stuck: ${part.className}`)];
}"""


def screens_of_a_match(page):
    page.goto("/")
    yield
    page.get_by_text("Varianter och lagnamn").tap()
    page.get_by_label("Svårare variant").tap()
    yield
    for label in ("Starta match", "Vi besegrade en varelse", "Dra scenario", "Distraktion"):
        tap(page, label)
        yield
    tap(page, "Lyckades")
    page.get_by_label("Sexuellt").tap()
    yield
    tap(page, "Svara")
    yield
    page.get_by_text("Mer", exact=True).tap()
    tap(page, "Avsluta matchen")
    yield
    page.goto(f"{page.url}/historik")
    yield


@pytest.mark.usefixtures("longest_deck")
@pytest.mark.parametrize("viewport", [LANDSCAPE, PHONE], ids=["tablet", "phone"])
def test_every_screen_of_a_match_can_be_read_at_twice_the_size(address, new_tablet, viewport):
    page = new_tablet(address, viewport, reduced_motion="reduce")
    page.goto("/utseende")
    tap(page, "Störst")
    expect(page.locator("html")).to_have_css("font-size", "32px")
    faults = {
        page.title(): found
        for _ in screens_of_a_match(page)
        if (found := (overflow(page)[0], page.evaluate(FAULTS))) != (0, [])
    }
    assert faults == {}


@pytest.mark.usefixtures("longest_deck")
def test_in_english_at_twice_the_size_no_screen_is_wider_than_360_px(address, new_tablet):
    page = new_tablet(address, {"width": 360, "height": 640}, reduced_motion="reduce")
    page.goto("/utseende")
    tap(page, "Störst")
    page.goto("/")
    page.get_by_role("contentinfo").get_by_role("link", name="English").tap()
    expect(page.locator("html")).to_have_attribute("lang", "en")
    sideways = [overflow(page)[0]]
    for label in ("Start match", "Draw scenario", "It worked", "Answer"):
        if label == "Answer":
            page.get_by_label("Physical").tap()
        tap(page, label)
        sideways.append(overflow(page)[0])
    assert sideways == [0] * 5
