"""Every route is fed junk. JUNK_ROUNDS=20 searches further than the suite has time for."""

import os
from random import Random

import httpx
import pytest

from tests.safety import junk
from tests.safety.furnished import ROUTES, Furnished

ROUNDS = int(os.environ.get("JUNK_ROUNDS", "1"))


def feature_of(route):
    return route.endpoint.__module__.split(".")[1]


def as_bytes(value):
    return value if isinstance(value, bytes) else str(value).encode()


def pick(fields, random):
    """A field without a sensible value is left out, unless it gets junk."""
    chosen = [(name, random.choice(values)) for name, values in fields.items()]
    return [(name, b"" if value is None else as_bytes(value)) for name, value in chosen]


def request_to(route, site, cookies, random, *, spoilt):
    method = min(route.methods)
    parts = {
        "path": {name: site.path_values(route, name) for name in route.param_convertors},
        "query": site.fields(route, "query"),
        "body": site.fields(route, "body") if method == "POST" else {},
    }
    fields = {place: pick(values, random) for place, values in parts.items()}
    places = [place for place, pairs in fields.items() for _pair in pairs[:8]]
    places += ["loose", "cookie", "header", *["encoding"] * 2 * (method == "POST")]
    targets = random.choices(places, k=random.choice([1, 1, 2])) if spoilt else []
    headers = {"HX-Request": "true"} if random.random() < 0.3 else {}
    cookies = dict(cookies)
    for place in targets:
        if fields.get(place):
            junk.spoil(fields[place], random)
        elif place == "loose":
            fields["query"] += [(name, random.choice(junk.JUNK)) for name in junk.LOOSE_QUERIES]
        elif place == "cookie":
            cookies |= {name: junk.header_value(random) for name in random.sample(junk.COOKIES, 4)}
        elif place == "header":
            headers[random.choice(junk.HEADERS)] = junk.header_value(random)
    headers["Cookie"] = b"; ".join(as_bytes(k) + b"=" + as_bytes(v) for k, v in cookies.items())
    in_path = dict.fromkeys(parts["path"], b"") | dict(fields["path"])
    path = route.path_format.format_map({name: junk.escaped(v) for name, v in in_path.items()})
    query = junk.urlencoded([pair for pair in fields["query"] if pair[1]])[:40_000]
    content = None
    if method == "POST":
        sent = [pair for pair in fields["body"] if pair[1] or random.random() < 0.1 * spoilt]
        headers["Content-Type"], content = junk.body(sent, random, spoilt="encoding" in targets)
    url = site.http.base_url.copy_with(raw_path=f"{path}?{query}".encode())
    return httpx.Request(method, url, headers=headers, content=content)


def faults_of(route, site, cookies):
    random = Random(route.name)
    fields = len(site.fields(route, "query")) + len(site.fields(route, "body"))
    tries = ROUNDS * (2 + 2 * len(route.param_convertors) + 2 * min(fields, 10))
    furnished = before = site.rows()
    let_in = False
    for number in range(tries + 40):
        # The junk comes first, since a sensible request may delete what the route is about.
        if number >= tries and let_in:
            break
        request = request_to(route, site, cookies, random, spoilt=number < tries)
        response = site.http.send(request, follow_redirects=False)
        onward = response.headers.get("location") or response.headers.get("hx-redirect", "")
        to_login = onward.startswith("/admin?next=")
        let_in |= response.status_code not in (400, 401, 403, 404, 422) and not to_login
        sent = f"{route.name} {request.url.raw_path[:300]} {request.content[:300]}"
        if response.status_code >= 500:
            yield f"{response.status_code}: {sent} {request.headers.raw!r:.400}"
        if "html" in response.headers.get("content-type", "") and b"<junk>" in response.content:
            yield f"not escaped: {sent}"
        if request.method == "POST":
            after = site.rows()
            if response.is_error and after != before:
                yield f"refused, yet it wrote: {sent}"
            before = after
    if not let_in:
        yield f"{route.name} let nothing in: furnished.py needs sensible values for it"
    if site.rows() != before:
        yield f"{route.name} writes on a GET"
    if before != furnished:
        site.put_back()


@pytest.mark.parametrize("feature", sorted(set(map(feature_of, ROUTES))))
def test_junk_gives_no_server_error_and_a_refusal_changes_nothing(feature, app, admin, new_visitor):
    site = Furnished(app.state.site, admin, new_visitor)
    cookies = {cookie.name: cookie.value for cookie in admin.http.cookies.jar}
    routes = [route for route in ROUTES if feature_of(route) == feature]
    faults = [fault for route in routes for fault in faults_of(route, site, cookies)]
    assert not faults, "\n".join(faults)
