import pytest

from tests.helpers.lesson import Class
from tests.helpers.library import add_set, scenario


@pytest.fixture
def form(database, visitor):
    """The lesson's form, on six scenarios whose right answer is "Fysiskt"."""
    add_set(database, [scenario(number) for number in range(1, 7)])
    return visitor.open("/lektion")


@pytest.fixture
def lesson(form, new_visitor):
    return Class(form, new_visitor)
