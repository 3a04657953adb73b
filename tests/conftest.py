import gc
from random import Random
from unittest.mock import patch

import pytest
from argon2 import PasswordHasher, profiles
from hypothesis import settings as hypothesis_settings
from playwright.sync_api import sync_playwright

from tests.helpers.browser import LANDSCAPE, launch
from tests.helpers.server import FakeClock, serving
from tests.helpers.shortcuts import create_app_quickly
from tests.helpers.visitor import Visitor

pytest_plugins = ["tests.helpers.admin", "tests.helpers.databases", "tests.helpers.no_skips"]

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


def pytest_collection_finish():
    """As the server does: or each collection of garbage would walk all imported code."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(scope="session", autouse=True)
def _cheap_password_hashes():
    """Servers that run as processes keep the real cost."""
    with patch("app.accounts.passwords._argon2", PasswordHasher.from_parameters(profiles.CHEAPEST)):
        yield


@pytest.fixture
def clock():
    return FakeClock()


@pytest.fixture
def app(settings, clock):
    app = create_app_quickly(settings, clock, Random(12))
    yield app
    app.state.site.database.close()


@pytest.fixture
def database(app):
    return app.state.site.database


@pytest.fixture
def address(app):
    with serving(app) as address:
        yield address


@pytest.fixture
def new_visitor(address):
    """Each call is another device, on the start page unless it is given another."""
    visitors = []

    def arrive(page="/"):
        visitors.append(Visitor(address))
        return visitors[-1].open(page) if page else visitors[-1]

    yield arrive
    for visitor in visitors:
        visitor.http.close()


@pytest.fixture
def visitor(new_visitor):
    return new_visitor()


@pytest.fixture(scope="session")
def chromium():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def new_tablet(chromium):
    """Each call is another touch device. A script error or a blocked resource fails the test."""
    contexts, errors = [], []

    def note(message):
        # Chromium logs every 4xx and dropped request, which tests cause on purpose.
        if message.type == "error" and not any(
            expected in message.text
            for expected in ("Failed to load resource", "htmx:", "Status Error")
        ):
            errors.append(message.text)

    def arrive(address, viewport=LANDSCAPE, **options):
        contexts.append(
            chromium.new_context(base_url=address, viewport=viewport, has_touch=True, **options)
        )
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", note)
        return page

    yield arrive
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def tablet(address, new_tablet):
    return new_tablet(address)
