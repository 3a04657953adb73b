from http.client import HTTPConnection

import pytest
from fastapi import UploadFile

from app.web.middleware import MAX_BODY, MAX_UPLOAD_BODY, UPLOADS

pytestmark = pytest.mark.database("sqlite")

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


@pytest.fixture
def upload(app):
    """The address of a route under the importer's, which needs no login."""

    def measure(file: UploadFile):
        return file.size

    app.add_api_route(f"{UPLOADS}/x/y/prov", measure, methods=["POST"])
    return f"{UPLOADS}/x/y/prov"


def test_the_importer_takes_a_larger_body_than_other_forms(upload, visitor):
    files = {"file": bytes(MAX_UPLOAD_BODY - 1024)}
    assert visitor.http.post(upload, files=files).json() == MAX_UPLOAD_BODY - 1024
    assert visitor.http.post("/", files=files).status_code == 413


def test_a_browser_that_uploads_far_too_large_a_file_is_shown_why(upload, tablet, tmp_path):
    (tmp_path / "film.xlsx").write_bytes(bytes(5 * MAX_UPLOAD_BODY))
    tablet.goto("/")
    tablet.set_content(
        f'<form method="post" action="{upload}" enctype="multipart/form-data">'
        '<input type="file" name="file"><button>Skicka</button></form>'
    )
    tablet.locator("input").set_input_files(tmp_path / "film.xlsx")
    tablet.locator("button").tap()
    assert tablet.locator("h1").inner_text() == "Filen är för stor"


def test_a_picture_past_the_limit_is_told_the_limit(visitor):
    photo = {"picture": ("foto.jpg", bytes(22 * 1024 * 1024))}
    visitor.show(visitor.http.post("/admin/webbplats", files=photo))
    assert (visitor.status, "högst 20 MB" in visitor.text) == (413, True)
