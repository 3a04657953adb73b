from io import BytesIO

import pytest
from PIL import Image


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
