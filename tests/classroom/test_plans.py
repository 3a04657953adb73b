import pytest
from sqlmodel import select

from app.db.tables.library import Scenario
from tests.classroom.teacher import Teacher, add_plan, on_slides, scenarios_in, site_plans
from tests.helpers.lesson import Class, play_scenario
from tests.helpers.library import add_set, scenario


@pytest.fixture
def first_plan(database):
    return site_plans(database)[0].plan


def test_one_press_starts_a_plan_though_an_admin_has_removed_a_scenario(
    visitor, new_visitor, database, first_plan
):
    plan = first_plan
    texts = [each.text for each in scenarios_in(plan, database)]
    with database.write() as session:
        key = plan.scenarios[0].partition("/")[2]
        session.exec(select(Scenario).where(Scenario.key == key)).first().removed = True
    page = visitor.open("/lektionsplaner").follow(f"1. {plan.title}")
    assert "Skrivet av en AI-modell" in page.text
    lesson = Class(page, new_visitor, "Starta lektionen")
    assert play_scenario(lesson.join()) == texts[1]
    slides = new_visitor(lesson.projector)
    assert (slides.heading, "116 111" in slides.text) == (plan.steps[0].slides[0].heading, True)
    assert texts[1] not in slides.text


def test_a_topic_that_the_class_leaves_out_is_in_no_slide_or_scenario(database, new_visitor):
    add_set(database, [scenario(1, topics=("skvaller",)), scenario(2)])
    add_plan(database, [1, 2])
    page = Teacher(new_visitor).leave_out("skvaller").open("/lektionsplaner/slantar")
    slides = page.press("Starta med bara projektor").follow("Starta bildspelet")
    assert (slides.heading, on_slides(slides)) == ("Om lånade slantar", [scenario(2).text])
    assert "Viskleken" not in slides.text


def test_a_plan_that_the_classs_topics_have_emptied_does_not_start(teacher, database):
    add_plan(database, [5])
    page = teacher.page().tick("buss").press("Förbered åt en vikarie")
    assert ("föreslås inte för 5A" in page.text, page.buttons) == (True, ["Gör en egen kopia"])
    assert page.follow("Välj en annan lektion").heading == "5A"


@pytest.fixture
def projected(database, visitor):
    add_set(database, [scenario(1)])
    visitor.open("/lektion").tick("Inga bord, bara projektor").press("Starta en lektion")
    return visitor.follow("Starta bildspelet")


def test_the_projector_alone_works_without_a_script_and_only_for_the_facilitator(
    projected, new_visitor
):
    assert new_visitor(projected.response.url).status == 403
    assert projected.press("Visa svaret").response.url.fragment.startswith("answer-")
    assert "Knuff nummer 1 gör ont." in projected.text
    assert projected.http.post(projected.response.url, data={"revision": 1}).status_code == 400


def test_a_preview_of_the_slides_records_nothing(projected):
    preview = projected.follow("Tillbaka till lektionen").follow("Titta igenom i förväg")
    assert "Knuff nummer 1 gör ont." in preview.text
    assert not preview.page.select("main form")


def test_the_letter_home_is_one_tap_from_the_plans(visitor):
    assert "116 111" in visitor.open("/lektionsplaner").follow("Brev hem").text
