from io import BytesIO

from PIL import Image


def test_a_browser_that_asks_for_favicon_gets_a_picture(visitor):
    response = visitor.http.get("/favicon.ico")
    assert Image.open(BytesIO(response.content)).get_format_mimetype() == "image/png"
    assert response.headers["content-type"] == "image/png"


def test_search_engines_may_read_the_start_page_but_no_match_or_admin_page(visitor):
    match = visitor.press("Starta match").response.url.path
    rules = [line.split(": ") for line in visitor.http.get("/robots.txt").text.splitlines()]
    allowed = tuple(path for rule, path in rules if rule == "Allow")
    assert ["Disallow", "/"] in rules
    assert "/$" in allowed
    assert not match.startswith(allowed)
    assert not "/admin".startswith(allowed)
