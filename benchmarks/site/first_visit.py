"""The start page with nothing cached, in Chromium, on wifi where each request takes 400 ms."""

from collections.abc import Iterator
from math import ceil
from statistics import median

from playwright.sync_api import Browser, sync_playwright

from benchmarks.site.figures import RUNS, Figure, scaled
from benchmarks.site.servers import server
from tests.helpers.browser import LANDSCAPE, launch

LATENCY_MS = 400
SLOW_WIFI = {
    "offline": False,
    "latency": LATENCY_MS,
    "downloadThroughput": -1,
    "uploadThroughput": -1,
}
TIMES = """[
  performance.getEntriesByName("first-contentful-paint")[0].startTime,
  performance.getEntriesByType("navigation")[0].loadEventEnd,
]"""


def visit(browser: Browser, port: int) -> tuple[int, float, float]:
    """The requests, and the milliseconds until something is painted and until all of it is."""
    with browser.new_context(viewport=LANDSCAPE) as context:
        page, requests = context.new_page(), []
        page.on("request", lambda request: requests.append(request.url))
        send = context.new_cdp_session(page).send
        send("Network.enable")
        send("Network.emulateNetworkConditions", SLOW_WIFI)
        page.goto(f"http://127.0.0.1:{port}/", wait_until="networkidle")
        return len(requests), *page.evaluate(TIMES)


def measure() -> Iterator[Figure]:
    with server() as site, sync_playwright() as playwright:
        browser = launch(playwright)
        runs = [visit(browser, site.port) for _ in range(1 + ceil(scaled(RUNS)))]
    requests, painted, whole = map(
        median, zip(*runs[1:], strict=True)
    )  # the first warms the server
    yield Figure(
        f"first visit: {requests:.0f} requests; at {LATENCY_MS} ms of latency the first screen"
        f" shows after {painted:.0f} ms, and is whole after {whole:.0f} ms"
    )
