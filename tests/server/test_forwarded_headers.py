import asyncio
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from random import Random

import httpx
import pytest

from app.paths import CHECKOUT
from app.web.visit import Visit
from tests.helpers.server import ServerProcess
from tests.helpers.shortcuts import create_app_quickly
from tests.helpers.visitor import Visitor

pytestmark = pytest.mark.process


@pytest.mark.parametrize(("proxies", "believed"), [("", False), ("127.0.0.1", True)])
def test_not_even_loopback_is_believed_until_it_is_named(settings, proxies, believed):
    with ServerProcess(settings.model_copy(update={"trusted_proxies": proxies})) as server:
        visitor = Visitor(server.address).open("/")
        start = visitor.request_for("Starta match", headers={"X-Forwarded-Proto": "https"})
        cookie = visitor.http.send(start, follow_redirects=False).headers["set-cookie"]
    assert ("; Secure" in cookie) is believed


def test_a_visitors_address_is_the_last_one_that_a_trusted_proxy_saw(settings, clock):
    trusting = settings.model_copy(update={"trusted_proxies": "10.0.0.0/24"})
    app = create_app_quickly(trusting, clock, Random(12))

    @app.get("/vem")
    def who(visit: Visit):
        return visit.client_address

    def address_of(peer, forwarded):
        transport = httpx.ASGITransport(app, client=(peer, 1))
        client = httpx.AsyncClient(transport=transport, headers={"X-Forwarded-For": forwarded})
        with ThreadPoolExecutor() as thread:  # Playwright may hold this thread's event loop
            return thread.submit(asyncio.run, client.get("http://x.example/vem")).result().json()

    with closing(app.state.site.database):
        assert address_of("10.0.0.1", "192.0.2.7") == "192.0.2.7"
        assert address_of("10.0.0.1", "192.0.2.66, 192.0.2.7, 10.0.0.2") == "192.0.2.7"
        assert address_of("10.0.1.1", "192.0.2.7") == "10.0.1.1"


def test_the_log_says_once_that_a_proxy_is_not_trusted(settings):
    with ServerProcess(settings) as server:
        for _request in range(3):
            httpx.get(server.address, headers={"X-Forwarded-For": "192.0.2.7"}, verify=False)
    log = server.log.read_text("utf-8")
    assert log.count("proxy=127.0.0.1, which is not in BEASTANDER_TRUSTED_PROXIES") == 1
    assert "192.0.2.7" not in log


def test_compose_trusts_the_address_that_a_proxy_on_its_host_comes_from():
    compose = (CHECKOUT / "compose.yaml").read_text("utf-8")
    [gateway] = re.findall(r"gateway: (.+)", compose)
    assert f"PROXIES: ${{BEASTANDER_TRUSTED_PROXIES:-{gateway}}}\n" in compose
