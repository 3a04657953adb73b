import pytest

from tests.helpers.library import add_set, scenario


@pytest.fixture
def table(database, visitor):
    """A started match, on four scenarios whose right answer is "Fysiskt"."""
    add_set(database, [scenario(number) for number in range(1, 5)])
    return visitor.open("/").press("Starta match")
