"""The site under /beastander, behind real nginx."""

from io import BytesIO

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from app.server.startup import open_database
from app.settings import Settings
from app.spreadsheets.sheet import MAX_BYTES
from tests.helpers.admin import EMAIL, PASSWORD, add_admin
from tests.helpers.browser import scores, slide_heading, tap
from tests.helpers.crawl import crawl
from tests.helpers.nginx import nginx
from tests.helpers.server import ServerProcess, free_port
from tests.helpers.visitor import Visitor
from tests.helpers.whole_match import play_a_match

pytestmark = pytest.mark.process

PUBLIC = "http://skolan.example"
UPLOADS = "/admin/importera"
BASE = "/beastander"
HTMX = {"HX-Request": "true"}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("proxied") / "data"
    settings = Settings(
        data_dir=folder, database_url="", base_url=PUBLIC + BASE, trusted_proxies="127.0.0.1"
    )
    database = open_database(settings)
    add_admin(database)
    database.close()
    with ServerProcess(settings) as server:
        yield server


@pytest.fixture(params=["", "/"], ids=["keeping the path", "stripping it"])
def address(request, server, tmp_path):
    port = free_port()
    with nginx(tmp_path / "nginx", port, server.address + request.param):
        yield f"http://127.0.0.1:{port}"


@pytest.fixture
def visitor(address):
    visitor = Visitor(address)
    with visitor.http:
        yield visitor.open(BASE)


def log_in(visitor, page):
    visitor.open(page).fill("E-postadress", EMAIL).fill("Lösenord", PASSWORD)
    return visitor.press("Logga in", headers={"Origin": PUBLIC})


def test_a_match_is_played_and_the_device_remembers_it_under_the_base_path(visitor):
    play_a_match(visitor, f"{BASE}/")
    match = visitor.response.url
    assert match.path.startswith(f"{BASE}/match/")
    assert {cookie.path for cookie in visitor.http.cookies.jar} == {BASE}
    assert visitor.press("Ångra").open(f"{BASE}/fortsatt").response.url == match


def test_htmx_is_sent_to_addresses_under_the_base_path(visitor):
    match = visitor.press("Starta match", headers=HTMX).response.headers["HX-Push-Url"]
    assert match.startswith(f"{BASE}/match/")
    assert visitor.http.get(f"{BASE}/fortsatt", headers=HTMX).headers["HX-Redirect"] == match


def test_an_admin_logs_in_lands_on_the_page_they_asked_for_and_logs_out(visitor):
    assert log_in(visitor, BASE + UPLOADS).response.url.path == BASE + UPLOADS
    assert "Logga in" not in visitor.buttons
    assert visitor.press("Logga ut").response.url.path == f"{BASE}/"
    assert "Logga in" in visitor.open(f"{BASE}/admin").buttons


def test_every_link_form_and_asset_stays_under_the_base_path(visitor):
    match = visitor.press("Starta match", "Dra scenario").response.url
    ishav = visitor.open(f"{BASE}/ishavsspelet").press("Starta spelet").response.url
    lesson = visitor.open(f"{BASE}/lektion").press("Starta en lektion").response.url
    admin = log_in(visitor, f"{BASE}/admin").response.url
    found = [link for link in crawl(visitor, match, ishav, lesson, admin) if link[0]]
    assert [link for link in found if not link[1].startswith(f"{BASE}/")] == []
    assert [link for link in found if link[2] not in (200, 204, None)] == []
    assert {f"{BASE}/", BASE + UPLOADS} <= {written for _page, written, _status in found}
    assert any(written.endswith(".woff2") for _page, written, _status in found)


def test_a_tablet_scans_the_lessons_qr_code_and_plays(tablet):
    failed = []
    tablet.on("response", lambda reply: reply.status >= 400 and failed.append(reply.url))
    tablet.goto(f"{BASE}/lektion")
    tap(tablet, "Starta en lektion")
    picture = tablet.get_by_role("img", name="QR-kod").first.screenshot()
    [code] = zxingcpp.read_barcodes(Image.open(BytesIO(picture)))
    assert code.text.startswith(f"{PUBLIC}{BASE}/")

    tablet.goto(code.text.removeprefix(PUBLIC))
    tap(tablet, "Starta match")
    tap(tablet, "Vi besegrade en varelse")
    assert scores(tablet) == [1, 0]
    assert failed == []


def test_a_projector_follows_the_phone_and_the_quick_round_is_kept(address, tablet, new_tablet):
    tablet.goto(f"{BASE}/lektion")
    tap(tablet, "Starta en lektion")
    projector = new_tablet(address)
    projector.goto(tablet.get_by_role("link", name="Visa på projektorn").get_attribute("href"))
    tap(tablet, "Nästa bild")
    expect(slide_heading(projector)).to_contain_text("Om någon far illa", timeout=30_000)

    tablet.goto(f"{BASE}/snabbrunda")
    scope = tablet.evaluate("navigator.serviceWorker.ready.then(({ scope }) => scope)")
    assert scope == f"{address}{BASE}/snabbrunda"


def test_too_large_an_upload_gets_our_page_and_a_large_one_gets_through(visitor):
    def upload(size):
        content = "scenario;våldstyper\nEn knuff.;fysiskt\n".encode().ljust(size, b"\n")
        return visitor.show(visitor.http.post(BASE + UPLOADS, files={"file": ("a.csv", content)}))

    log_in(visitor, BASE + UPLOADS)
    assert "Filen är större än" in upload(2 * MAX_BYTES).text
    assert "Filen är större än" not in upload(MAX_BYTES // 2).text
    assert visitor.heading == "Granska importen"


def test_nginx_logs_no_secret_address_even_when_the_site_is_down(tmp_path):
    port = free_port()
    with nginx(tmp_path, port, f"http://127.0.0.1:{free_port()}"):
        visitor = Visitor(f"http://127.0.0.1:{port}")
        visitor.http.headers["Referer"] = f"{PUBLIC}{BASE}/match/hemlig"
        assert visitor.open(f"{BASE}/match/hemlig").status == 502
        del visitor.http.headers["Referer"]
        visitor.open("/annan-sida")
    logs = "".join(log.read_text() for log in tmp_path.glob("*.log"))
    assert "annan-sida" in logs
    assert "hemlig" not in logs
