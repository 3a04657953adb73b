from http.client import HTTPConnection

import pytest


def test_a_page_is_found_with_or_without_the_base_path_and_a_last_slash(visit_site):
    visitor = visit_site(base_url="http://skolan.example/beastander")
    for path in ("/beastander", "/beastander/", "/"):
        assert "Starta match" in visitor.open(path).buttons
    for path in ("/beastander/healthz", "/beastander/healthz/", "/healthz"):
        assert visitor.open(path).response.text == "ok"
    assert visitor.open("/beastanderhealthz").status == 404


@pytest.mark.parametrize("base", ["", "/beastander"])
def test_no_odd_path_or_host_redirects_to_another_site(visit_site, base):
    site = visit_site(base_url=base and f"http://skolan.example{base}").http.base_url
    connection = HTTPConnection(site.host, site.port)  # it sends a path as it is written
    redirects = []
    for path in (
        "//annan.example",
        "//annan.example/",
        "///annan.example/admin",
        "/\\annan.example/",
        "/%2Fannan.example/",
        "//annan.example/../fortsatt",
        "/admin//annan.example",
        "/fortsatt//",
        "/admin/",
    ):
        connection.request("GET", base + path, headers={"Host": "annan.example"})
        response = connection.getresponse()
        response.read()
        assert response.status < 500, path
        redirects += response.headers.get_all("location", [])
    connection.close()
    assert redirects
    for target in redirects:
        assert target.startswith(f"{base}/")
        assert "annan.example" not in target.partition("?")[0]
        assert not target.startswith(("//", "/\\"))
