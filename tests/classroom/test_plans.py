import pytest
from sqlmodel import select

from app.classroom.lessons.plan_pages import all_plans
from app.db.tables.library import Scenario
from app.library.revisions import read_revision
from app.paths import STATIC
from tests.helpers.lesson import Class, play_scenario
from tests.helpers.library import add_set, scenario

PLANS = list(all_plans().values())


def texts_of(plan, database):
    return [read_revision(database, c.revision_id).text for c in plan.chosen(database, ()).cards]


def test_six_plans_have_45_minutes_an_exercise_and_their_own_playable_scenarios(database):
    names = [name for plan in PLANS for name in plan.scenarios]
    assert (len(PLANS), len(set(names))) == (6, len(names))
    for plan in PLANS:
        kinds = [step.kind for step in plan.steps]
        assert sum(step.minutes for step in plan.steps) == 45
        assert (kinds.count("play"), kinds[-2:]) == (1, ["questions", "closing"])
        assert any(step.title.startswith("Övning") for step in plan.steps)
        assert 8 <= len(texts_of(plan, database)) == len(plan.scenarios) <= 10
        pictures = {plan.picture, *(slide.picture for step in plan.steps for slide in step.slides)}
        assert all((STATIC / f"art/{picture}.svg").is_file() for picture in pictures)


def test_one_press_starts_a_plan_though_an_admin_has_removed_a_scenario(
    visitor, new_visitor, database
):
    plan = PLANS[0]
    texts = texts_of(plan, database)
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


def test_a_topic_that_the_class_leaves_out_is_in_no_slide_or_scenario(visitor, database):
    plan = next(p for p in PLANS if any("rasism" in step.topics for step in p.steps))
    visitor.open("/klass").fill("Klassens namn", "5A").press("Skapa klass")
    visitor.tick("rasism").press("Spara").open(f"/lektionsplaner/{plan.slug}")
    slides = visitor.press("Starta med bara projektor").follow("Starta bildspelet").text
    cards = plan.chosen(database, ()).cards
    shown = [text in slides for text in texts_of(plan, database)]
    assert shown == ["rasism" not in card.topics for card in cards]
    assert not all(shown)
    assert "rasism" not in slides.lower()


def test_a_plan_that_the_classs_topics_have_emptied_is_marked_and_says_why(visitor, database):
    plan = PLANS[0]
    topics = {min(card.topics) for card in plan.chosen(database, ()).cards}
    visitor.open("/klass").fill("Klassens namn", "5A").press("Skapa klass")
    label = f"1. {plan.title}"
    radio = visitor.tick(*topics).press("Spara").field(label)
    assert ("Inga scenarier kvar" in radio.parent.text, radio.has_attr("checked")) == (True, False)
    visitor.tick(label).press("Förbered åt en vikarie")
    assert ("har bortvalda ämnen" in visitor.text, visitor.buttons) == (True, [])
    assert visitor.follow("Välj en annan lektion").heading == "5A"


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
