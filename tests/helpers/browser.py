"""Chromium, driven by touch."""

import shutil
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe

LANDSCAPE = {"width": 1024, "height": 768}
PORTRAIT = {"width": 768, "height": 1024}
PHONE = {"width": 375, "height": 667}

# The tap shield then stays until a test lets it go, whatever the machine's speed.
HOLD_SHIELD = """((sheet) => {
    sheet.replaceSync(".tap-shield { animation-play-state: paused !important; }");
    document.adoptedStyleSheets = [sheet];
})(new CSSStyleSheet())"""

WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]


# Chromium would spend a second of each new context on its own address bar. The flag replaces
# Playwright's, so the later lines repeat what matters of that.
_UNUSED = (
    *(
        "WebUIOmniboxPopup",
        "WebUIOmniboxAimPopup",
        "WebUIOmniboxFullPopup",
        "PreloadTopChromeWebUI",
    ),
    *("PaintHolding", "HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable", "MediaRouter"),
    *("OptimizationHints", "NetworkTimeServiceQuerying", "PreconnectToSearch", "AimEnabled"),
)


def find_chromium(playwright):
    names = ("chromium", "chromium-browser", "google-chrome")
    for path in (*map(shutil.which, names), playwright.chromium.executable_path):
        if path and Path(path).exists():
            return path
    return None


def launch(playwright):
    path = find_chromium(playwright)
    if path is None:
        pytest.skip("browser tests: no Chromium on PATH, and none installed by Playwright")
    return playwright.chromium.launch(
        executable_path=path, args=[f"--disable-features={','.join(_UNUSED)}"]
    )


def assert_accessible(page):
    # A colour in mid-animation is no colour that anyone reads.
    page.evaluate("document.getAnimations().forEach((animation) => animation.finish())")
    results = Axe().run(page, options={"runOnly": WCAG, "resultTypes": ["violations"]})
    assert results.violations_count == 0, results.generate_report()


def give_a_voice(page):
    """So that "Läs upp" takes its room on the screen."""
    voices = '[{ lang: "sv-SE", localService: true }]'
    page.add_init_script(f"speechSynthesis.getVoices = () => {voices}")


def overflow(page):
    """How far the page scrolls: (sideways, down)."""
    return tuple(
        page.evaluate(
            "(({ scrollWidth, clientWidth, scrollHeight, clientHeight }) =>"
            " [scrollWidth - clientWidth, scrollHeight - clientHeight])(document.documentElement)"
        )
    )


def tap(page, label):
    """Tap a button, and wait for the screen that it leads to."""
    button = page.get_by_role("button", name=label, exact=True)
    button.wait_for()
    with page.expect_response(lambda response: response.request.method == "POST"):
        button.tap()
    page.wait_for_load_state()
    page.locator(".htmx-request:not([data-background])").wait_for(state="detached")


def slide_heading(page):
    """A page that has just loaded shows every slide, until its script has picked one."""
    return page.locator(".slides:has([data-stepper]:not([hidden])) .slide:not([hidden]) h1").first


def scores(page):
    return [int(score) for score in page.locator("[data-team-score]").all_text_contents()]
