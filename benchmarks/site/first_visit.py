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


def visit(browser: Browser, port: int) -> tuple[int, int, float, float]:
    """Requests, bytes, and the milliseconds until something is painted and until all is."""
    with browser.new_context(viewport=LANDSCAPE) as context:
        page, requests = context.new_page(), []
        page.on("request", lambda request: requests.append(request))
        send = context.new_cdp_session(page).send
        send("Network.enable")
        send("Network.emulateNetworkConditions", SLOW_WIFI)
        page.goto(f"http://127.0.0.1:{port}/", wait_until="networkidle")
        sizes = [request.sizes() for request in requests]
        size = sum(each["responseBodySize"] + each["responseHeadersSize"] for each in sizes)
        return len(requests), size, *page.evaluate(TIMES)


def measure() -> Iterator[Figure]:
    with server() as site, sync_playwright() as playwright:
        browser = launch(playwright)
        runs = [visit(browser, site.port) for _ in range(1 + ceil(scaled(RUNS)))]
    warm = runs[1:]  # the first visit also loads the server's templates
    requests, size, painted, whole = map(median, zip(*warm, strict=True))
    yield Figure(
        f"first visit: {requests:.0f} requests, {size / 1000:.0f} KB; at {LATENCY_MS} ms of latency"
        f" the first screen shows after {painted:.0f} ms, and is whole after {whole:.0f} ms"
    )
