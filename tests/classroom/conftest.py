import pytest

from tests.classroom.teacher import Teacher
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


@pytest.fixture
def provet(database):
    """The id of a set whose scenarios 1-4 are about "rast", and 5-6 about "buss"."""
    texts = [scenario(n, topics=("buss",) if n > 4 else ("rast",)) for n in range(1, 7)]
    return add_set(database, texts)


@pytest.fixture
def teacher(provet, new_visitor):
    return Teacher(new_visitor)
