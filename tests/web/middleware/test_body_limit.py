from http.client import HTTPConnection

import pytest
from playwright.sync_api import expect

from app.web.body_limit import MAX_BODY

MEGABYTE = 1024 * 1024
FORM = {"Content-Type": "application/x-www-form-urlencoded"}


def start_of_size(visitor, size):
    return (visitor.open("/").request_for("Starta match").read() + b"&padding=").ljust(size, b"x")


@pytest.mark.parametrize("sent", [bytes, lambda body: iter([body])], ids=["declared", "chunked"])
def test_a_form_at_the_limit_is_taken_and_one_byte_more_is_refused(visitor, sent):
    fits, too_large = start_of_size(visitor, MAX_BODY), start_of_size(visitor, MAX_BODY + 1)
    assert visitor.show(visitor.http.post("/", content=sent(fits), headers=FORM)).scores == [0, 0]
    visitor.show(visitor.http.post("/", content=sent(too_large), headers=FORM))
    assert (visitor.status, visitor.heading) == (413, "Det blev för mycket på en gång")


@pytest.mark.parametrize(
    ("header", "start"),
    [
        ({"Content-Length": str(10**12)}, b""),
        ({"Transfer-Encoding": "chunked"}, b"fffffff\r\n" + b"x" * (MAX_BODY + 1)),
    ],
    ids=["declared", "chunked"],
)
def test_the_refusal_does_not_wait_for_the_rest_of_the_body(address, header, start):
    connection = HTTPConnection(address.removeprefix("http://"), timeout=30)
    connection.request("POST", "/", start, FORM | header)
    assert connection.getresponse().status == 413
    connection.close()


def test_a_route_that_declares_a_limit_takes_a_larger_body_than_other_forms(admin):
    files = {"file": ("a.csv", b"scenario;typer\nEn knuff.;fysiskt\n".ljust(MEGABYTE, b"\n"))}
    assert admin.show(admin.http.post("/admin/importera", files=files)).status == 200
    assert admin.http.post("/admin/inkorg", files=files).status_code == 413


def test_a_browser_that_uploads_far_too_large_a_file_is_shown_why(admin_tablet, tmp_path):
    (tmp_path / "film.png").write_bytes(bytes(30 * MEGABYTE))
    admin_tablet.goto("/admin/webbplats")
    admin_tablet.locator("[type=file]").set_input_files(tmp_path / "film.png")
    admin_tablet.get_by_role("button", name="Spara").tap()
    expect(admin_tablet.locator("h1")).to_have_text("Filen är för stor")
    expect(admin_tablet.get_by_text("högst 20 MB")).to_be_visible()


@pytest.mark.parametrize(
    "path", ["/admin/webbplats", "/admin/delar/karaktarer", "/admin/importera"]
)
def test_a_logged_out_upload_is_refused_before_it_is_read(address, path):
    connection = HTTPConnection(address.removeprefix("http://"), timeout=30)
    headers = {"Content-Type": "multipart/form-data; boundary=x", "Content-Length": str(MEGABYTE)}
    connection.request("POST", path, b"", headers)
    reply = connection.getresponse()
    assert (reply.status, "Ladda sedan om" in reply.read().decode()) == (401, True)
    connection.close()
