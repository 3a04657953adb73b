from http.cookiejar import DefaultCookiePolicy

import pytest

from app.server.logs import OneLine
from tests.helpers.admin import add_admin, log_in
from tests.helpers.browser import assert_accessible


def test_an_unknown_address_gets_a_friendly_page_with_a_way_on(visitor):
    for path in ("/finns-inte", "/docs", "/openapi.json", "/static/x/y.css", "/%00", "/%ff"):
        assert (visitor.open(path).status, visitor.heading) == (404, "Här finns ingen sida")
    assert "Starta match" in visitor.follow("Till startsidan").buttons


def test_a_wrong_method_gets_the_same_page_and_names_a_right_one(visitor):
    for method in ("POST", "PUT", "DELETE", "OPTIONS", "TRACE"):
        visitor.show(visitor.http.request(method, "/healthz"))
        assert (visitor.status, visitor.heading) == (405, "Här finns ingen sida")
        assert visitor.response.headers["allow"] == "GET"


def test_a_broken_form_gets_a_page_that_leads_back_to_the_match(visitor):
    match = visitor.press("Starta match").response.url
    for body in (
        {"data": {"seen": "många"}},
        {"json": {"seen": 0}},
        {"content": b"\xff", "headers": {"Content-Type": "multipart/form-data; boundary=x"}},
    ):
        visitor.show(visitor.http.post(match, **body))
        assert (visitor.status, visitor.heading) == (400, "Formuläret gick inte att läsa")
    assert visitor.follow("Tillbaka till matchen").scores == [0, 0]


def test_a_fault_of_ours_shows_an_id_that_finds_its_one_line_in_the_log(visit_site, caplog):
    visitor = visit_site()
    visitor.open("/trasig/x").show(
        visitor.http.post("/trasig/hemlig?q=hemlig", data={"a": "hemlig"})
    )
    error_id = visitor.page.select_one("[data-error-id]")["data-error-id"]
    assert (visitor.status, visitor.heading) == (500, "Något gick fel hos oss")
    assert error_id in visitor.text
    assert "KeyError" not in visitor.response.text

    earlier, line = map(OneLine().format, caplog.records)
    assert error_id not in earlier
    assert f"ERROR failed id={error_id} method=POST route=break_down status=500" in line
    assert "KeyError() at web/conftest.py:" in line
    assert "hemlig" not in line


def test_a_fault_of_ours_is_told_in_the_language_of_the_device(visit_site, monkeypatch, tmp_path):
    (tmp_path / "de.po").write_text('msgid "Till startsidan"\nmsgstr "Zur Startseite"\n')
    monkeypatch.setattr("app.i18n.LOCALES", tmp_path)
    monkeypatch.setattr("app.web.middleware.LANGUAGES", ("sv", "de"))
    visitor = visit_site()
    visitor.http.cookies["language"] = "de"
    assert visitor.open("/trasig/x").page.html["lang"] == "de"
    assert "Zur Startseite" in visitor.text


def test_the_problem_pages_are_accessible(visit_site, new_tablet):
    tablet = new_tablet(str(visit_site().http.base_url))
    for path in ("/finns-inte", "/trasig/x"):
        tablet.goto(path)
        assert_accessible(tablet)


@pytest.mark.parametrize("stuck", [".", ",", ").", "!", "?", "%22", "%E2%80%9D.", "%3E", "/."])
def test_a_link_opens_with_a_sentences_punctuation_stuck_to_it(visitor, stuck):
    match = visitor.press("Starta match").response.url.path
    assert visitor.open(match + stuck).scores == [0, 0]
    assert "Starta en lektion" in visitor.open(f"/lektion{stuck}").buttons


def test_with_cookies_blocked_a_login_says_why_and_does_not_loop(visitor, database):
    add_admin(database)
    visitor.http.cookies.jar.set_policy(DefaultCookiePolicy(allowed_domains=[]))
    log_in(visitor.open("/admin"))
    assert (visitor.status, "Tillåt kakor" in visitor.text) == (403, True)
