"""What a screen reader is given through a match, read from Chromium's accessibility tree."""

import pytest

from tests.helpers.browser import tap

pytestmark = pytest.mark.usefixtures("deck")


def heard(page):
    """What has the focus, then the text of every live region."""
    tree = page.context.new_cdp_session(page).send("Accessibility.getFullAXTree")["nodes"]
    nodes = {node["nodeId"]: node for node in tree}

    def has(node, name):
        return any(p["name"] == name and p["value"]["value"] for p in node.get("properties", ()))

    def text(node):
        children = (text(nodes[child]) for child in node.get("childIds", ()) if child in nodes)
        return node.get("name", {}).get("value") or " ".join(filter(None, children))

    focused = [node for node in tree if has(node, "focused")][-1]
    live = [text(node).strip() for node in tree if has(node, "live")]
    return [text(focused).strip(), *filter(None, live)]


def test_each_new_screen_and_each_change_of_score_is_announced_once(tablet):
    def after(label):
        tap(tablet, label)
        return heard(tablet)

    tablet.goto("/")
    assert after("Starta match") == ["Lag Sol, er tur!"]
    assert after("Vi besegrade en varelse") == ["Varelsen är besegrad! +1", "Lag Sol har 1 poäng."]
    assert after("Dra scenario") == ["Läs högt"]
    assert after("Byt scenario") == [tablet.locator("[data-scenario]").inner_text()]
    assert after("Lyckades") == ["Vilka typer av våld såg ni?", "Lag Sol har 3 poäng."]
    refusal = after("Svara")
    assert refusal == ["Vilka typer av våld såg ni?", tablet.get_by_role("alert").inner_text()]
    tablet.get_by_label("Fysiskt").tap()
    assert after("Svara") == ["Bra ingripet!", "Lag Sol har 4 poäng."]
    assert after("Nästa lags tur") == ["Lag Måne, er tur!"]
    tablet.get_by_text("Mer", exact=True).tap()
    assert after("+1 Lag Måne") == ["Mer", "Lag Måne har 1 poäng."]
    assert after("Ångra") == ["Ångra", "Lag Måne har 0 poäng."]
    assert tablet.get_by_role("banner").aria_snapshot().splitlines()[1:] == [
        "  - paragraph:",
        "    - strong: Lag Sol",
        "  - paragraph: 4 av 12 poäng",
        "  - paragraph:",
        "    - strong: Lag Måne",
        '    - text: "Er tur Bonus: +1 Distraktion"',
        "  - paragraph: 0 av 12 poäng",
    ]
    tablet.get_by_text("Mer", exact=True).tap()
    assert after("Avsluta matchen") == ["Lag Sol vann!"]
