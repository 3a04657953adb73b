from app.web.body_limit import MAX_BODY


def every_kind_of_response(visitor):
    stylesheet = visitor.open("/").page.select_one("link[rel=stylesheet]")["href"]
    http = visitor.http
    responses = {
        "page": http.get("/"),
        "head": http.head("/"),
        "fragment": http.get("/", headers={"HX-Request": "true"}),
        "redirect": http.send(visitor.request_for("Starta match"), follow_redirects=False),
        "text": http.get("/healthz"),
        "static": http.get(stylesheet),
        "unreadable": http.post("/match/x"),
        "forged": http.post("/", headers={"Sec-Fetch-Site": "cross-site"}),
        "unknown": http.get("/finns-inte"),
        "wrong method": http.put("/"),
        "too large": http.post("/", data={"name_1": "x" * MAX_BODY}),
        "fault": http.get("/trasig/x"),
    }
    statuses = [response.status_code for response in responses.values()]
    assert statuses == [200, 200, 200, 303, 200, 200, 400, 403, 404, 405, 413, 500]
    return responses


def test_every_kind_of_response_has_the_strict_policy_and_the_other_headers(visit_site):
    for kind, response in every_kind_of_response(visit_site()).items():
        assert set(response.headers["content-security-policy"].split("; ")) == {
            "default-src 'self'",
            "base-uri 'none'",
            "form-action 'self'",
            "frame-ancestors 'none'",
            "object-src 'none'",
        }, kind
        assert response.headers["x-content-type-options"] == "nosniff", kind
        assert response.headers["referrer-policy"] == "same-origin", kind
        assert "strict-transport-security" not in response.headers, kind


def test_nothing_but_a_static_file_may_be_cached(visit_site):
    responses = every_kind_of_response(visit_site())
    assert "immutable" in responses.pop("static").headers["cache-control"]
    for kind, response in responses.items():
        assert response.headers["cache-control"] == "no-store", kind
        assert "HX-Request" in response.headers["vary"], kind


def test_a_site_with_an_https_address_tells_browsers_to_keep_to_https(visit_site):
    responses = every_kind_of_response(visit_site(base_url="https://skolan.example"))
    for kind, response in responses.items():
        assert response.headers["strict-transport-security"] == "max-age=31536000", kind
    assert "; Secure" in responses["redirect"].headers["set-cookie"]


def test_head_is_answered_as_get_without_the_body(visitor):
    match = visitor.press("Starta match").response.url
    visitor.http.headers["Accept-Encoding"] = "identity"  # a form's random field packs unevenly
    for address in ("/", match, "/healthz", "/finns-inte"):
        head, get = visitor.http.head(address), visitor.http.get(address)
        assert (head.status_code, head.content) == (get.status_code, b"")
        assert head.headers["content-length"] == get.headers["content-length"]
