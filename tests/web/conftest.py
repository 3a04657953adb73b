from contextlib import ExitStack, closing
from random import Random

import pytest

from tests.helpers.engines import open_webkit
from tests.helpers.server import serving
from tests.helpers.shortcuts import create_app_quickly
from tests.helpers.visitor import Visitor


def break_down(secret: str):
    raise KeyError(secret)


@pytest.fixture
def visit_site(settings, clock):
    """A visitor to a site with these settings changed, and with a fault at /trasig/{secret}."""
    with ExitStack() as stack:

        def arrive(**changes):
            app = create_app_quickly(settings.model_copy(update=changes), clock, Random(12))
            app.add_api_route("/trasig/{secret}", break_down, methods=["GET", "POST"])
            stack.enter_context(closing(app.state.site.database))
            visitor = Visitor(stack.enter_context(serving(app)))
            stack.enter_context(closing(visitor.http))
            return visitor

        yield arrive


@pytest.fixture(scope="module")
def webkit():
    with open_webkit() as driver:
        yield driver
