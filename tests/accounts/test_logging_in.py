import httpx
import pytest
from sqlmodel import select

from app.db.tables import Base
from app.db.tables.accounts import Account
from app.server import create_app
from tests.helpers.admin import EMAIL, PASSWORD, add_admin, is_logged_in, log_in
from tests.helpers.server import serving
from tests.helpers.visitor import Visitor


@pytest.fixture
def teacher(visitor, database):
    add_admin(database)
    return visitor.follow("Logga in")


def test_the_first_visitor_does_not_become_admin(visitor, database):
    assert "ingen administratör än" in visitor.follow("Logga in").text
    assert not is_logged_in(log_in(visitor))
    with database.read() as session:
        assert session.exec(select(Account)).all() == []


def test_an_admin_logs_in_with_the_address_in_any_case(teacher):
    assert is_logged_in(log_in(teacher, f" {EMAIL.upper()} "))


@pytest.mark.parametrize("password", ["", PASSWORD.upper(), f"{PASSWORD} ", "\x00"])
def test_only_the_exact_password_lets_anyone_in(teacher, password):
    assert "stämmer inte" in log_in(teacher, password=password).text
    assert teacher.field("E-postadress")["value"] == EMAIL
    assert not is_logged_in(teacher)


def test_the_answers_do_not_tell_who_is_an_admin(teacher):
    def answers(email):
        return [(log_in(teacher, email, "fel").status, teacher.text) for _ in range(6)]

    assert answers(EMAIL) == answers("ingen@example.org")


def test_a_login_ends_with_age(teacher, clock):
    log_in(teacher)
    clock.advance(hours=11, minutes=59)
    assert is_logged_in(teacher)
    clock.advance(minutes=1)
    assert not is_logged_in(teacher)


def test_a_copy_of_the_cookie_is_worthless_after_logging_out(teacher):
    copy = httpx.Cookies(log_in(teacher).http.cookies)
    teacher.press("Logga ut")
    teacher.http.cookies = copy
    assert not is_logged_in(teacher)


def test_the_database_holds_no_token(teacher, database):
    tokens = list(log_in(teacher).http.cookies.values())
    teacher.open("/admin/administratorer").fill("E-postadress", "ny@example.org")
    tokens.append(teacher.press("Skapa inbjudan").page.code.text.rpartition("/")[2])
    with database.read() as session:
        rows = [session.exec(table.select()).all() for table in Base.metadata.sorted_tables]
    assert len(tokens) == 3
    assert "ny@example.org" in str(rows)
    assert [token for token in tokens if token in str(rows)] == []


def test_the_cookies_work_over_plain_http_and_are_hidden_from_scripts(teacher):
    cookies = log_in(teacher).response.history[0].headers.get_list("set-cookie")
    assert len(cookies) == 2
    assert all("HttpOnly" in cookie and "Secure" not in cookie for cookie in cookies)


def test_logging_in_leads_to_the_page_that_was_asked_for(teacher):
    log_in(teacher.open("/admin/inkorg?klara=1"))
    assert teacher.response.url.raw_path == b"/admin/inkorg?klara=1"


def test_logging_in_never_leads_away_from_the_admin_pages(admin):
    def leads_to(page):
        response = admin.http.get("/admin", params={"next": page}, follow_redirects=False)
        return response.headers["location"]

    elsewhere = ["//a.example", "https://a.example", "/\\a.example", "/admin/..//a.example"]
    elsewhere += ["/admin@a.example", "/admin/x\r\nA: b", "/admin/€", "/admin", "/hjalp"]
    assert {leads_to(page) for page in elsewhere} == {leads_to("")}


def test_logging_in_works_under_a_base_path(settings, database, clock):
    add_admin(database)
    below = settings.model_copy(update={"base_url": "http://spel.example/beastander"})
    with serving(create_app(below, clock)) as address:
        teacher = Visitor(address)
        with teacher.http:
            log_in(teacher.open("/beastander/admin/administratorer"))
            assert teacher.page.select_one("[aria-current]").text == "Administratörer"
            teacher.fill("E-postadress", "ny@example.org").press("Skapa inbjudan")
    assert teacher.page.code.text.startswith("http://spel.example/beastander/admin/lank/")
