import pytest

from tests.helpers.library import add_set, scenario


@pytest.fixture
def provet(database):
    """The id of a published set with "Knuffen 1" to "Knuffen 3"."""
    return add_set(database, [scenario(number) for number in (1, 2, 3)])
