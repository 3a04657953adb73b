"""Count the words that a table sees in a turn: `python -m benchmarks.turn_words`."""

from collections import Counter
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, sync_playwright

from app.server import create_app
from app.settings import Settings
from tests.helpers.browser import LANDSCAPE, launch, tap
from tests.helpers.server import FakeClock, serving

MATCHES = 5
TURNS = 6  # too few for a team to reach 12

# The first selector that a text lies inside names its part.
PARTS = {
    "the scenario again, beside the types": ".naming .scenario > [data-scenario], .naming .eyebrow",
    "the scenario": "[data-scenario], .scenario .eyebrow",
    "stepping in": ".practice, .examples, .revealed h1",
    "the types": ".naming h1, .naming .stage-head p, .types, .meanings, .answer",
    "the question": ".question",
    "other headings and buttons": "*",
}

# Each text in view between the scoreboard and the toolbar that has not been counted yet.
NEW_TEXTS = """(parts) => {
  window.counted ??= new WeakSet();
  const walker = document.createTreeWalker(document.querySelector(".stage"), NodeFilter.SHOW_TEXT);
  const found = [];
  for (let text; (text = walker.nextNode()); ) {
    const parent = text.parentElement;
    if (counted.has(text) || !parent.checkVisibility()) continue;
    if (parent.closest(".visually-hidden")) continue;
    counted.add(text);
    found.push([parts.find(([, selector]) => parent.closest(selector))[0], text.data]);
  }
  return found;
}"""


def play_a_turn(page: Page, number: int) -> Counter[str]:
    words: Counter[str] = Counter()

    def count() -> None:
        for part, text in page.evaluate(NEW_TEXTS, [list(part) for part in PARTS.items()]):
            words[part] += sum(any(map(str.isalpha, word)) for word in text.split())

    tap(page, "Dra scenario")
    count()
    page.get_by_role("radio").nth(number % 4).tap()
    count()
    page.locator(".then summary:visible").tap()
    count()
    tap(page, "Lyckades")
    count()
    page.get_by_label("Psykiskt").tap()
    tap(page, "Svara")
    count()
    return words


def play_a_match(page: Page) -> list[Counter[str]]:
    page.goto("/")
    page.get_by_label("Spela utan kort").tap()
    tap(page, "Starta match")
    return [play_a_turn(page, number) for number in range(TURNS)]


def report(heading: str, turns: list[Counter[str]]) -> None:
    words = sum(turns, Counter[str]())
    totals = [turn.total() for turn in turns]
    print(f"{heading}: {words.total() / len(turns):.0f} words ({min(totals)} to {max(totals)})")
    for part, count in words.most_common():
        print(f"  {count / len(turns):4.0f}  {count / words.total():4.0%}  {part}")


if __name__ == "__main__":
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        settings = Settings(data_dir=Path(folder), database_url="")
        with serving(create_app(settings, FakeClock(), Random(1))) as address:
            page = launch(playwright).new_page(base_url=address, viewport=LANDSCAPE, has_touch=True)
            matches = [play_a_match(page) for _ in range(MATCHES)]
    report("A match's first turn", [turns[0] for turns in matches])
    report("A later turn", [turn for turns in matches for turn in turns[1:]])
