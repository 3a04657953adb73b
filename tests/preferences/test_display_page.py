import pytest

from tests.helpers.visitor import words


def chosen(visitor):
    return [button["id"] for button in visitor.page.select("[aria-pressed=true]")]


def test_a_choice_from_a_match_is_remembered_and_one_tap_leads_back(visitor):
    visitor.press("Starta match", "Vi besegrade en varelse").follow("Text och färger")
    visitor.press("Störst", "Mörka").follow("Tillbaka")
    assert (visitor.scores, visitor.page.html["data-text"]) == ([1, 0], "200")
    visitor.open("/regler").follow("Text och färger")
    assert chosen(visitor) == ["text-200", "theme-dark", "contrast-system"]
    assert visitor.follow("Tillbaka").response.url.path == "/regler"


@pytest.mark.parametrize("cookie", ["", "junk", "200.pink.high", '"><b>'])
def test_a_cookie_that_makes_no_sense_means_as_the_device(visitor, cookie):
    visitor.show(visitor.http.get("/utseende", headers={"cookie": f"display={cookie}"}))
    assert chosen(visitor) == ["text-system", "theme-system", "contrast-system"]


def test_a_size_that_is_not_offered_is_refused_and_changes_nothing(visitor):
    visitor.open("/utseende").press("Stor")
    assert visitor.http.post("/utseende", data={"text": "900"}).status_code == 400
    assert visitor.open("/").page.html["data-text"] == "125"


def test_the_statement_says_what_was_not_tested(visitor):
    sections = visitor.follow("Tillgänglighet").page.select("section")
    [untested] = [words(part) for part in sections if "inte testat" in words(part.h2)]
    assert all(word in untested for word in ("skärmläsare", "iPad", "barn"))
