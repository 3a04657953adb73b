import pytest

from app.db.tables.library import ScenarioSet
from app.library.plans.site_plans import offered_plans
from tests.helpers.library import add_set, scenario
from tests.helpers.plans import add_plan, listed, values_of


@pytest.fixture
def offered(database):
    def titles():
        with database.read() as session:
            return [each.plan.title for each in offered_plans(session).values()]

    return titles


def test_a_new_plan_is_offered_once_it_is_published_and_until_it_is_retired(admin, offered):
    admin.open("/admin/planer").press("Ny plan").fill("Planens namn", "Vår plan").press("Spara")
    assert "Vår plan" not in offered()
    admin.press("Publicera Vår plan", "Flytta upp Vår plan")
    assert offered()[-2] == "Vår plan"
    admin.press("Ta ur bruk Vår plan")
    assert "Vår plan" not in offered()
    admin.press("Publicera Vår plan")
    assert "Vår plan" in offered()


def test_a_retired_plan_does_not_take_a_step_of_the_order(admin, database, plan_id, offered):
    add_plan(database, "b", title="B")
    add_plan(database, "c", title="C")
    admin.open("/admin/planer").press("Ta ur bruk B", "Flytta ner Provplanen")
    assert offered()[:2] == ["C", "Provplanen"]


def test_changes_are_a_draft_until_they_are_saved(admin, plan_id, offered):
    admin.open(f"/admin/planer/{plan_id}").fill("Planens namn", "Halvfärdig")
    admin.press("Lägg till ett steg")
    assert offered()[0] == "Provplanen"
    assert "Har ändringar som inte är sparade" in admin.open("/admin/planer").text
    admin.follow("Provplanen").press("Släng utkastet")
    assert values_of(admin, "title") == ["Provplanen"]


@pytest.mark.database("sqlite", "postgresql")
def test_an_earlier_version_comes_back_as_a_new_one(admin, plan_id, offered):
    admin.open(f"/admin/planer/{plan_id}").fill("Planens namn", "Andra").press("Spara")
    admin.follow("Andra").follow("Versioner").press("Ta tillbaka version 1")
    assert offered()[0] == "Provplanen"
    assert "Version 3 Gäller nu larare@example.org" in admin.text


def test_admins_are_told_of_a_plan_that_has_lost_its_scenarios(admin, database, set_id, plan_id):
    assert "att laga" not in admin.open("/admin/set").text
    with database.write() as session:
        session.get_one(ScenarioSet, set_id).published = False
    add_set(database, [scenario(7, title="Vårt", text="Zebran knuffas.")], "Egna")
    admin.open("/admin/set").follow("Planer (1 att laga)")
    assert "3 av planens 3 scenarier går inte att spela." in admin.text
    admin.follow("Provplanen").press("Ta bort dem som inte finns längre", "Lägg till ett scenario")
    admin.fill("Sök på ord, ämne eller plats", "zebran").press("Sök", "Välj Vårt")
    assert listed(admin) == ["Vårt"]
    assert "att laga" not in admin.press("Spara").text
