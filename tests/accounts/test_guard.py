import re

import pytest
from fastapi.routing import iter_route_contexts

from app.server.application import ROUTERS
from tests.helpers.admin import EMAIL, PASSWORD, add_admin, is_logged_in, log_in

WAYS_IN_AND_OUT = {"admin_home", "log_in", "log_out", "open_link", "use_link"}
TYPED = 'Två rader,\r\nmed "citat" & <b>taggar</b>'


def admin_requests():
    return [
        (method, re.sub(r"\{.*?\}", "1", route.path))
        for router in ROUTERS
        for route in iter_route_contexts(router.routes)
        if route.path.startswith("/admin") and route.name not in WAYS_IN_AND_OUT
        for method in route.methods
    ]


def test_every_admin_route_is_closed_to_a_visitor(visitor, database):
    add_admin(database)
    assert ("POST", "/admin/administratorer/1/ta-bort") in admin_requests()
    for method, path in admin_requests():
        visitor.show(visitor.http.request(method, path))
        assert (path, visitor.heading, visitor.buttons) == (path, "Logga in", ["Logga in"])


def test_no_other_site_can_write_in_an_admins_name(admin):
    for method, path in [("POST", "/admin"), ("POST", "/admin/logga-ut"), *admin_requests()]:
        if method != "GET":
            response = admin.http.request(method, path, headers={"Origin": "http://a.example"})
            assert (path, response.status_code) == (path, 403)


def test_htmx_is_sent_to_the_login_page_as_a_whole(visitor):
    response = visitor.http.get("/admin/inkorg", headers={"HX-Request": "true"})
    assert response.headers["HX-Redirect"] == "/admin?next=%2Fadmin%2Finkorg"


def test_a_form_survives_an_expired_login_and_a_mistyped_password(admin, clock):
    admin.open("/admin/administratorer").fill("E-postadress", "ny@example.org")
    clock.advance(days=1)
    assert "det du skrev finns kvar" in admin.press("Skapa inbjudan").text
    log_in(admin, password="fel")
    assert "ny@example.org" in log_in(admin).text
    assert "skicka den till ny@example.org" in admin.press("Skicka igen").text


def test_a_scenario_is_saved_after_an_expired_login(admin, clock):
    admin.open("/admin/scenario/1").fill("Scenario", "Någon gömmer en keps.")
    clock.advance(days=1)
    log_in(admin.press("Spara")).press("Skicka igen")
    assert admin.open("/admin/scenario/1").field("Scenario").text.strip() == "Någon gömmer en keps."


def test_a_form_is_sent_again_exactly_as_it_was(visitor, database):
    add_admin(database)
    fields = {"text": TYPED, "types": ["a", "b"], "empty": "", "next": "x", "carried": "y"}
    first = visitor.http.build_request("POST", "/admin/inkorg?sida=2", data=fields)
    again = log_in(visitor.show(visitor.http.send(first))).request_for("Skicka igen")
    assert (again.url, again.read()) == (first.url, first.read())


@pytest.mark.parametrize(
    "fields", [{"text": '"' * 50_000}, {"a": ["1"] * 2000}], ids=["long", "many"]
)
def test_a_form_too_large_to_carry_is_left_for_the_browser_to_send_again(visitor, fields):
    visitor.show(visitor.http.post("/admin/importera/1", data=fields))
    assert visitor.status == 401
    assert "Ladda sedan om den här sidan" in visitor.text


def test_a_form_that_someone_else_left_is_not_sent_by_logging_in(visitor, database):
    add_admin(database)
    visitor.show(visitor.http.post("/admin/administratorer", data={"email": "elev@example.org"}))
    assert is_logged_in(log_in(visitor).follow("Fortsätt utan att skicka"))
    assert "elev@" not in visitor.open("/admin/administratorer").text


def test_a_file_is_asked_for_again_and_the_text_beside_it_is_kept(visitor, database):
    add_admin(database)
    upload = {"data": {"name": "Mitt set"}, "files": {"file": ("set.csv", b"scenario")}}
    log_in(visitor.show(visitor.http.post("/admin/inkorg", **upload)))
    assert visitor.field("Välj filen igen")["name"] == "file"
    assert visitor.page.select_one("[enctype] [name=name]")["value"] == "Mitt set"


def test_a_password_is_never_written_into_the_login_page(admin, clock):
    admin.open("/admin/losenord").fill("Nuvarande lösenord", PASSWORD)
    clock.advance(days=1)
    assert "tranor" not in admin.press("Byt lösenord").response.text
    assert log_in(admin).heading == "Byt lösenord"


@pytest.mark.parametrize("carried", ["{", "[]", '{"fields": 1}'])
def test_a_garbled_form_is_refused(visitor, carried):
    data = {"email": EMAIL, "password": PASSWORD, "carried": carried}
    assert visitor.http.post("/admin", data=data).status_code == 400
