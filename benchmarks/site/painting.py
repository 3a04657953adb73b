"""From a tap to the painted screen, in Chromium with its processor slowed four times."""

import json
import time
from collections.abc import Iterator
from math import ceil
from statistics import median

from playwright.sync_api import Browser, sync_playwright

from benchmarks.site.figures import RUNS, Figure, scaled
from benchmarks.site.servers import FLOOR, server
from tests.helpers.browser import LANDSCAPE, launch

TURN = ("Vi besegrade en varelse", "Dra scenario", "Misslyckades", "Svara", "Nästa lags tur")
FINGER_SECONDS, SETTLE_SECONDS = 0.08, 0.8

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
FIND = """(label) => {
  window.painted = null;
  const controls = [...document.querySelectorAll("button, label")];
  const box = controls.find((each) => each.textContent.trim() === label).getBoundingClientRect();
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}"""


class Tablet:
    """Driven through Chromium's own protocol, so that Playwright's script is not in the page."""

    def __init__(self, browser: Browser, port: int) -> None:
        page = browser.new_page(viewport=LANDSCAPE, has_touch=True)
        page.add_init_script(STOPWATCH)
        page.goto(f"http://127.0.0.1:{port}/")
        self._send = page.context.new_cdp_session(page).send

    def tap(self, label: str) -> float | None:
        """Milliseconds until the next screen was painted, if there was one."""
        point = self._evaluate(f"({FIND})({json.dumps(label)})")
        self._send("Emulation.setCPUThrottlingRate", {"rate": 4})
        self._send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [point]})
        time.sleep(FINGER_SECONDS)
        self._send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        time.sleep(SETTLE_SECONDS)
        self._send("Emulation.setCPUThrottlingRate", {"rate": 1})  # it keeps a core busy
        return self._evaluate("painted")

    def play_turn(self) -> list[float]:
        times = []
        for label in TURN:
            if label == "Svara":
                self.tap("Psykiskt")
            times.append(self.tap(label))
        return times

    def _evaluate(self, script: str):
        options = {"expression": script, "awaitPromise": True, "returnByValue": True}
        return self._send("Runtime.evaluate", options)["result"]["value"]


def measure() -> Iterator[Figure]:
    with server(command=FLOOR) as floor, server() as site, sync_playwright() as playwright:
        browser = launch(playwright)
        bare, table = Tablet(browser, floor.port), Tablet(browser, site.port)
        table.tap("Starta match")
        runs = [
            ([bare.tap("Tap") for _ in TURN], table.play_turn(), table.play_turn())
            for _ in range(1 + ceil(scaled(RUNS)))
        ]
    first_turn = max(runs[0][1])
    least = median(taken for bare_taps, *_turns in runs[1:] for taken in bare_taps)
    turns = [turn for _bare_taps, *both in runs[1:] for turn in both]
    by_screen = [median(times) for times in zip(*turns, strict=True)]
    text = (
        f"tap to painted screen: {min(by_screen):.0f}–{max(by_screen):.0f} ms, by screen;"
        f" at most {max(by_screen) / least:.1f} times a bare page's {least:.0f} ms"
        f" (slowest in the first turn: {first_turn:.0f} ms)"
    )
    yield Figure(text)
