"""From a tap to the painted screen, in Chromium with its processor slowed four times."""

from collections.abc import Iterator
from statistics import median

from playwright.sync_api import Page, sync_playwright

from benchmarks.site.figures import RUNS, Figure
from benchmarks.site.servers import server
from tests.support.browser import LANDSCAPE, launch, tap

TURN = ("Vi besegrade en varelse", "Dra scenario", "Misslyckades", "Svara", "Nästa lags tur")

# A message posted from an animation frame is delivered once that frame is painted.
STOPWATCH = """
addEventListener("click", (event) => { window.tapped = event.timeStamp; }, true);
addEventListener("htmx:afterSwap", () => {
  window.painted = new Promise((done) => requestAnimationFrame(() => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => done(performance.now() - tapped);
    port2.postMessage(0);
  }));
});
"""


def measure() -> Iterator[Figure]:
    with server() as site, sync_playwright() as playwright:
        page = launch(playwright).new_page(viewport=LANDSCAPE, has_touch=True)
        page.add_init_script(STOPWATCH)
        page.goto(f"http://127.0.0.1:{site.port}/")
        tap(page, "Starta match")
        page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
        turns = [[_time(page, label) for label in TURN] for _ in range(RUNS)]
    by_screen = [median(times) for times in zip(*turns, strict=True)]
    text = f"tap to painted screen: {min(by_screen):.0f}–{max(by_screen):.0f} ms, by screen"
    yield Figure(text, max(by_screen) <= 100)


def _time(page: Page, label: str) -> float:
    if label == "Svara":
        page.get_by_label("Psykiskt").tap()
    box = page.get_by_role("button", name=label, exact=True).bounding_box()
    page.wait_for_timeout(800)  # until the screen takes taps
    # A bare touch and a wait outside the page, so that Playwright's own script is not timed.
    page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.wait_for_timeout(600)
    return page.evaluate("(() => { const time = painted; painted = null; return time; })()")
