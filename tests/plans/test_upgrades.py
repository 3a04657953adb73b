import pytest

from app.db.tables.plans import StoredPlan
from app.library.plans.revisions import read_plan, save_plan
from app.library.plans.shipped import load_shipped_plans, read_plan_files
from app.library.plans.site_plans import all_site_plans, offered_plans
from app.library.plans.standard import standard_plan


@pytest.fixture
def release(database, clock, tmp_path_factory):
    """Starts a release that ships these plans, given as slug=title. Returns what is offered."""

    def start(**titles):
        folder = tmp_path_factory.mktemp("plans")
        for number, (slug, title) in enumerate(titles.items(), 9):
            steps = '[[steps]]\nkind = "play"\nminutes = 5\ntitle = "Spel"'
            (folder / f"{number}-{slug}.toml").write_text(f'title = "{title}"\n{steps}')
        with database.write() as session:
            load_shipped_plans(session, clock(), folder)
        with database.read() as session:
            return offered_plans(session)

    return start


def titles(plans):
    return [each.plan.title for each in plans.values()]


def test_a_new_site_offers_the_shipped_plans_in_order(database):
    with database.read() as session:
        offered = offered_plans(session)
    assert [(slug, each.plan) for slug, each in offered.items()] == list(read_plan_files().items())


def test_an_upgrade_replaces_a_plan_and_keeps_the_revision_that_lessons_hold(release, database):
    held = release(a="Förr")["a"].revision_id
    assert release(a="Förr")["a"].revision_id == held
    assert titles(release(a="Nu")) == ["Nu"]
    with database.read() as session:
        assert read_plan(session, held).title == "Förr"


def test_an_upgrade_keeps_an_admins_edit_and_what_they_retired(release, database, clock):
    release(a="A", b="B")
    with database.write() as session:
        plans = all_site_plans(session)
        save_plan(session, plans["a"].stored, standard_plan("Vår egen"), "admin", clock())
        plans["b"].stored.retired = True
    assert titles(release(a="Ny A", b="Ny B")) == ["Vår egen"]
    assert titles(release()) == ["Vår egen"]


def test_a_new_plan_takes_its_place_and_one_that_is_shipped_no_longer_is_retired(release):
    release(a="A", c="C", d="D")
    offered = release(a="A", b="B", c="C")
    assert [(each.number, each.plan.title) for each in offered.values()] == [
        (1, "A"),
        (2, "B"),
        (3, "C"),
    ]


def test_an_admins_plan_keeps_a_name_that_we_ship_later(release, database, clock):
    with database.write() as session:
        own = StoredPlan(slug="a", published=True)
        save_plan(session, own, standard_plan("Vår egen"), "admin", clock())
    release(a="A")
    offered = release(a="A")
    assert {slug: each.plan.title for slug, each in offered.items()} == {
        "a": "Vår egen",
        "a-inbyggd": "A",
    }
