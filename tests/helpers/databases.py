"""A pytest plugin: every test that needs a database runs on SQLite, and some on PostgreSQL too.

Those are the tests in the folders that are about queries, locks and migrations, unless they are
slow: marked `browser` or `process`. A test that uses the `chromium` fixture gets the first marker
by itself. `@pytest.mark.database("sqlite", "postgresql")` decides for a test, and `--database` for
a run.
"""

import shutil
from contextlib import ExitStack
from itertools import count

import pytest

from app.server.startup import open_database
from app.settings import Settings
from tests.helpers.postgres import Postgres, find_programs
from tests.helpers.server import FakeClock

BOTH = ("sqlite", "postgresql")
FOLDERS_ON_BOTH = ("db", "faults", "library", "movelog", "safety", "stats")


def pytest_addoption(parser):
    parser.addoption("--database", choices=BOTH, help="Run on this database only.")


def pytest_configure(config):
    for marker in (
        "database(*names): the databases that the test runs on",
        "browser: drives Chromium or WebKit, so `make test-fast` leaves it out",
        "process: starts the command in a process of its own",
    ):
        config.addinivalue_line("markers", marker)


def pytest_generate_tests(metafunc):
    if "backend" not in metafunc.fixturenames:
        return
    marker = metafunc.definition.get_closest_marker
    slow = "chromium" in metafunc.fixturenames or marker("browser") or marker("process")
    names = BOTH if metafunc.definition.path.parent.name in FOLDERS_ON_BOTH else ("sqlite",)
    names = ("sqlite",) if slow else names
    metafunc.parametrize("backend", marker("database").args if marker("database") else names)


def pytest_itemcollected(item):
    if "chromium" in item.fixturenames:
        item.add_marker("browser")


def pytest_collection_modifyitems(config, items):
    if only := config.getoption("--database"):
        config.hook.pytest_deselected(items=[item for item in items if _needs(item) - {only}])
        items[:] = [item for item in items if not _needs(item) - {only}]


def _needs(item):
    parameters = item.callspec.params if hasattr(item, "callspec") else {}
    needs = {parameters[name] for name in ("backend", "other_backend") if name in parameters}
    return needs | ({"postgresql"} if "postgres" in item.fixturenames else set())


@pytest.fixture(params=BOTH)
def other_backend(request):
    """For a test of two sites, which then runs on every pair of databases."""
    return request.param


@pytest.fixture(scope="session")
def postgres():
    programs = find_programs()
    if programs is None:
        pytest.skip("PostgreSQL tests: no initdb on PATH or under /usr/lib/postgresql")
    with Postgres(programs) as server:
        yield server


@pytest.fixture(scope="session")
def first_start_on_sqlite(tmp_path_factory):
    settings = Settings(data_dir=tmp_path_factory.mktemp("first-start"), database_url="")
    open_database(settings, FakeClock()).close()
    return settings.data_dir


@pytest.fixture(scope="session")
def first_start_on_postgresql(postgres, tmp_path_factory):
    url = postgres.create_database()
    settings = Settings(data_dir=tmp_path_factory.mktemp("first-start"), database_url=url)
    open_database(settings, FakeClock()).close()
    return url


@pytest.fixture
def new_site(request, tmp_path):
    """Each call gives the settings of another site: empty, or as its first start leaves it."""
    numbers = count(1)

    def prepare(backend, started=False):
        folder, url = tmp_path / f"site-{next(numbers)}", ""
        template = request.getfixturevalue(f"first_start_on_{backend}") if started else None
        if backend == "postgresql":
            server = request.getfixturevalue("postgres")
            url = server.create_database(like=template)
            databases.callback(server.drop_database, url)
        elif started:
            shutil.copytree(template, folder)
        return Settings(data_dir=folder, database_url=url)

    with ExitStack() as databases:
        yield prepare


@pytest.fixture
def settings(new_site, backend):
    return new_site(backend, started=True)
