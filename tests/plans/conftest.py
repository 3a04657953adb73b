import pytest

from tests.helpers.plans import add_plan, add_plan_set


@pytest.fixture
def set_id(database):
    return add_plan_set(database)


@pytest.fixture
def plan_id(database, set_id):
    return add_plan(database)
