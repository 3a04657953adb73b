import pytest

from app.paths import STATIC
from app.web.assets import JOINED, Assets


@pytest.fixture
def static(app):
    return f"/static/{app.state.assets.fingerprint}"


def test_every_static_file_is_served_whole_and_cached_for_good(visitor, static):
    files = [path for path in STATIC.rglob("[!.]*") if path.is_file()]
    assert files
    for path in files:
        response = visitor.http.get(f"{static}/{path.relative_to(STATIC).as_posix()}")
        assert response.content == path.read_bytes(), path
        assert response.headers["cache-control"] == "public, max-age=31536000, immutable"


def test_a_changed_file_gets_a_new_address(tmp_path):
    def fingerprint(rule):
        (tmp_path / "base.css").write_text(rule)
        return Assets(tmp_path, joined={}).fingerprint

    assert fingerprint("a {}") == fingerprint("a {}") != fingerprint("b {}")


def test_a_page_left_open_over_an_upgrade_gets_the_new_file_uncached(visitor):
    response = visitor.http.get("/static/00000000/css/base.css")
    assert response.content == (STATIC / "css/base.css").read_bytes()
    assert response.headers["cache-control"] == "no-cache"


def test_pages_and_static_text_are_compressed_for_those_who_ask(visitor, static):
    for address in ("/regler", f"{static}/css/base.css", f"{static}/vendor/htmx.min.js"):
        packed = visitor.http.get(address, headers={"Accept-Encoding": "gzip"})
        plain = visitor.http.get(address, headers={"Accept-Encoding": "identity"})
        assert packed.content == plain.content
        assert packed.num_bytes_downloaded < plain.num_bytes_downloaded / 2
        assert "Accept-Encoding" in packed.headers["vary"]
        assert "Accept-Encoding" in plain.headers["vary"]


def test_no_file_outside_the_static_folder_is_served(visitor, static):
    for name in ("..%2Fconstraints.txt", "%2E%2E/constraints.txt", "css"):
        assert visitor.http.get(f"{static}/{name}").status_code == 404


def test_a_joined_file_is_its_parts_in_order(visitor, static):
    for name, parts in JOINED.items():
        whole = b"\n".join((STATIC / part).read_bytes() for part in parts)
        assert visitor.http.get(f"{static}/{name}").content == whole


def test_a_first_visit_is_at_most_15_requests(tablet):
    requests = []
    tablet.on("request", lambda request: requests.append(request.url))
    tablet.goto("/", wait_until="networkidle")
    assert 5 < len(requests) <= 15, requests
