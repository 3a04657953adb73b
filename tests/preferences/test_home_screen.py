import re
from io import BytesIO

import pytest
from PIL import Image

from app.paths import TEMPLATES
from tests.helpers.server import wait_until


@pytest.fixture(params=["", "/spel"])
def base(request):
    return request.param


@pytest.fixture
def settings(settings, base):
    return settings.model_copy(update={"base_url": f"http://skolan.example{base}"})


def manifest(visitor):
    return visitor.http.get(visitor.page.select_one("[rel=manifest]")["href"]).json()


def test_the_home_screen_gets_icons_and_no_browser_bars(visitor, base):
    found = manifest(visitor)
    icons = {icon["src"]: icon["sizes"] for icon in found["icons"]}
    icons[visitor.page.select_one("[rel=apple-touch-icon]")["href"]] = "180x180"
    for address, size in icons.items():
        assert address.startswith(f"{base}/static/")
        picture = Image.open(BytesIO(visitor.http.get(address).content))
        assert f"{picture.width}x{picture.height}" == size
    assert (len(icons), found["display"], found["scope"]) == (3, "standalone", f"{base}/")


def test_it_opens_on_the_running_match_and_otherwise_on_the_start_page(visitor):
    start = manifest(visitor)["start_url"]
    assert "Starta match" in visitor.open(start).buttons
    visitor.press("Starta match", "Vi besegrade en varelse")
    assert visitor.open(start).scores == [1, 0]
    visitor.press("Avsluta matchen")
    assert "Starta match" in visitor.open(start).buttons


@pytest.mark.parametrize("base", [""])
def test_in_the_home_screen_app_a_file_is_shared_and_the_page_stays(admin_tablet):
    page = admin_tablet
    page.add_init_script("navigator.standalone = true; navigator.share = (data) => (shared = data)")
    page.goto("/admin/importera")
    page.get_by_role("link", name="Mall för Excel").tap()
    wait_until(lambda: page.evaluate("'shared' in window"))
    assert page.evaluate("shared.files[0].slice(0, 2).text()") == "PK"
    assert page.evaluate("shared.files[0].name").endswith(".xlsx")
    page.evaluate("navigator.share = undefined; void (open = (address) => (opened = address))")
    page.get_by_role("link", name="Mall som CSV").tap()  # as over plain HTTP
    assert page.evaluate("opened").endswith("csv")
    assert page.url.endswith("/admin/importera")


def test_every_link_to_a_file_says_that_it_is_a_download():
    to_a_file = re.compile(r"""<a [^>]*url\(['"](?:\w*export|\w+_template)[^>]*>""")
    for path in TEMPLATES.rglob("*.html"):
        for link in to_a_file.findall(path.read_text()):
            assert " download" in link, (path, link)
