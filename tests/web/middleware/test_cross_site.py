def score_with(visitor, headers):
    """The status of a tap that is sent with these headers, and the scores after it."""
    match = visitor.open("/").press("Starta match").response.url
    status = visitor.press("Vi besegrade en varelse", headers=headers).status
    return status, visitor.open(match).scores


def test_a_tap_that_another_site_makes_the_browser_send_changes_nothing(visitor, address):
    for headers in (
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site", "Origin": address},
        {"Origin": "https://annan.example"},
        {"Origin": "http://127.0.0.1"},  # another port is another site
        {"Origin": f"{address}.annan.example"},
        {"Origin": "null"},
        {"Origin": "https://annan.example", "X-Forwarded-Host": "annan.example"},
    ):
        assert score_with(visitor, headers) == (403, [0, 0]), headers


def test_a_tap_from_our_own_page_counts_with_or_without_https(visitor, address):
    for headers in ({"Sec-Fetch-Site": "same-origin"}, {"Origin": address}, {}):
        assert score_with(visitor, headers) == (200, [1, 0]), headers


def test_the_public_address_is_our_own_though_a_proxy_sends_another_host(visit_site):
    visitor = visit_site(base_url="http://Skolan.example")
    assert score_with(visitor, {"Origin": "http://skolan.example"}) == (200, [1, 0])


def test_a_link_from_another_site_opens(visitor):
    assert visitor.http.get("/", headers={"Sec-Fetch-Site": "cross-site"}).status_code == 200


def test_the_refusal_says_why(visitor):
    visitor.press("Starta match", headers={"Sec-Fetch-Site": "cross-site"})
    assert "från en annan webbplats" in visitor.text
