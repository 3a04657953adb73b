import pytest

from tests.helpers.library import LONGEST, add_set, scenario


@pytest.fixture
def deck(database):
    add_set(database, [scenario(number) for number in range(1, 9)])


@pytest.fixture
def longest_deck(database):
    add_set(database, [LONGEST])
