"""Old iPads stop at iOS 12. None has been tried, so these tests look for what it lacks."""

import re

import pytest

from app.paths import STATIC

NEWER_SYNTAX = r"\?\.[A-Za-z(\[]|\?\?|\|\|=|&&=|\(\?<[=!]|\bthis\.#|\d_\d{3}\b"
NEWER_METHODS = (
    r"\.(replaceChildren|replaceAll|at|findLast|requestSubmit|allSettled)\("
    r"|(?<!clients)\.matchAll\("  # a string's; a service worker's is older
)
SCRIPTS = sorted(STATIC.rglob("*.js"))


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda script: script.name)
def test_a_script_has_nothing_that_safari_12_lacks(script):
    newer = re.finditer(f"{NEWER_SYNTAX}|{NEWER_METHODS}", script.read_text("utf-8"))
    assert [found[0] for found in newer] == []


def test_only_a_browser_that_is_too_old_is_told_so(tablet):
    def without_the_feature(route):
        styles = route.fetch().text().replace("(padding-inline-start:", "(unknown:")
        route.fulfill(body=styles, content_type="text/css")

    notice = "getComputedStyle(document.body, '::before').content"
    tablet.goto("/")
    assert tablet.evaluate(notice) == "none"
    tablet.route("**/site.css", without_the_feature)
    tablet.reload()
    assert "iOS 12.2" in tablet.evaluate(notice)
