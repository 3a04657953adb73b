import pytest

from app.library.set_file import read_set_file
from app.paths import SCENARIOS
from tests.scenarios.figures import shipped_labels

_PATHS = sorted(SCENARIOS.glob("*.toml"))


@pytest.fixture(scope="session")
def library():
    return [read_set_file(path) for path in _PATHS]


@pytest.fixture(scope="session", params=_PATHS, ids=lambda path: path.stem)
def built_in(request):
    return read_set_file(request.param)


@pytest.fixture(scope="session")
def types():
    return shipped_labels()
