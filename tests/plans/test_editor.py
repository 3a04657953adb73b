"""The editor without JavaScript. An admin's stands for a teacher's, which is the same form."""

import pytest
from sqlmodel import select

from app.db.tables.library import Scenario
from app.library.plans.shipped import read_plan_files
from app.library.plans.site_plans import all_site_plans
from app.library.topics import read_topics
from app.plans.checks import MAX_STEPS, check_plan
from app.plans.form import pictures
from tests.helpers.plans import add_plan, listed, type_into, values_of
from tests.helpers.visitor import words


@pytest.fixture
def editor(admin, plan_id):
    return admin.open(f"/admin/planer/{plan_id}")


@pytest.fixture
def saved(database):
    def read(slug="provplan"):
        with database.read() as session:
            return all_site_plans(session)[slug].plan

    return read


def test_every_shipped_plan_goes_through_the_editor_unchanged(admin, database):
    with database.read() as session:
        before, topics = all_site_plans(session), read_topics(session)
    for slug, plan in read_plan_files().items():
        assert check_plan(plan, topics) == {}, slug
        assert {plan.picture, *(s.picture for t in plan.steps for s in t.slides)} <= pictures()
        assert admin.open(f"/admin/planer/{before[slug].stored.id}").press("Spara").status == 200
    with database.read() as session:
        after = all_site_plans(session)
    assert [e.revision_id for e in after.values()] == [e.revision_id for e in before.values()]


def test_saving_keeps_the_order_of_the_sets_that_fill_up(admin, database, set_id, saved):
    order = ("hogstadiet", "borta", "provet", "skolan")
    admin.open(f"/admin/planer/{add_plan(database, fill_from=order)}").press("Spara")
    assert saved().fill_from == order


def test_a_new_length_goes_to_play(editor, saved):
    type_into(editor, step_0_minutes="8").fill("Minuter i allt", "60").press("Spara")
    assert [step.minutes for step in saved().steps] == [8, 10, 32, 7, 3]


def test_a_steps_minutes_change_the_length(editor, saved):
    type_into(editor, step_0_minutes="15").press("Spara")
    assert saved().minutes == 55


def test_a_step_is_added_before_play_given_a_slide_moved_and_removed(editor, saved):
    editor.press("Lägg till ett steg")
    assert editor.page.select_one(".step[open]")["id"] == "step-2"
    type_into(editor, step_2_title="Film").press("Lägg till en bild Nytt steg")
    type_into(editor, slide_2_0_points="Ett\n\n Två ").press("Senare Film", "Senare Film")
    assert "Senare Film" not in editor.buttons  # the closing stays last
    editor.press("Ja, ta bort steget", "Spara")
    assert [step.title for step in saved().steps] == ["Övning", "Spel", "Samtal", "Film", "Slut"]
    (slide,) = saved().steps[3].slides
    assert (slide.heading, slide.points) == ("Film", ("Ett", "Två"))


def test_typed_work_survives_a_search_and_a_swap(editor, saved):
    type_into(editor, step_0_say="Välkomna!").fill("Frågor, en på varje rad", "Ett?\nTvå?")
    editor.press("Byt Knuffen 1").fill("Sök på ord, ämne eller plats", "skåp nummer").press("Sök")
    assert "Välj Knuffen 0" not in editor.buttons  # the plan has it
    editor.press("Välj Knuffen 4", "Flytta upp Knuffen 2", "Ta bort Knuffen 0")
    assert listed(editor) == ["Knuffen 2", "Knuffen 4"]
    editor.press("Spara")
    assert (saved().steps[0].say, saved().questions) == ("Välkomna!", ("Ett?", "Två?"))


def test_a_scenario_moves_up_past_one_that_is_not_played(editor, database, set_id):
    with database.write() as session:
        session.exec(select(Scenario).filter_by(set_id=set_id, key="s1")).one().removed = True
    assert listed(editor.reload())[:2] == ["Knuffen 0", "Knuffen 2"]
    assert listed(editor.press("Flytta upp Knuffen 2"))[:2] == ["Knuffen 2", "Knuffen 0"]


def test_a_swap_is_proposed_from_the_same_set_before_others_for_the_age(admin, database):
    with database.read() as session:
        plan = all_site_plans(session)["nar-det-trappas-upp"]
    admin.open(f"/admin/planer/{plan.stored.id}").press(f"Byt {listed(admin)[1]}")
    sets = [words(each) for each in admin.page.select(".scenario-rows .hint")]
    assert all(each.startswith("Högstadiet") for each in sets[:3])


def test_back_to_a_swap_that_is_done_says_that_it_now_adds(editor):
    picker = editor.press("Byt Knuffen 1").response.url
    assert editor.press("Välj Knuffen 4").open(picker).heading == "Lägg till ett scenario"


def test_typed_work_survives_leaving_the_search(editor):
    editor.fill("Mål", "Nytt mål").press("Lägg till ett scenario").follow("Tillbaka till planen")
    assert values_of(editor, "goal") == ["Nytt mål"]


def test_a_sensitive_scenario_is_offered_on_request_and_makes_the_plan_sensitive(editor, saved):
    editor.press("Lägg till ett scenario").fill("Sök på ord, ämne eller plats", "skåp nummer 5")
    assert "Välj Knuffen 5" not in editor.press("Sök").buttons
    editor.tick("Visa också känsliga").press("Sök", "Välj Knuffen 5", "Spara")
    assert "elevhälsan" in saved().sensitive
    assert not saved().substitute


@pytest.mark.parametrize(
    ("field", "typed", "message"),
    [
        ("title", "", "Skriv en rubrik."),
        ("step_1_minutes", "tio", "Steg 2: Ge steget mellan 1 och 120 minuter."),
        ("length", "20", "De andra stegen tar 25 minuter, så spelet får ingen tid."),
        ("step_0_say", "a" * 2001, "Steg 1: Texten har 2001 tecken. Den får ha högst 2000."),
        ("slide_0_0_points", "a\n" * 13, "Steg 1: Skriv högst 12 rader."),
        ("step_1_topics", "ryckten", "Steg 2: Det finns inget ämne som heter ”ryckten”."),
    ],
    ids=range(6),
)
def test_a_refusal_names_its_field_and_loses_nothing(editor, saved, field, typed, message):
    before = saved()
    type_into(editor.fill("Mål", "Nytt mål"), **{field: typed}).press("Lägg till ett steg")
    assert (editor.status, saved()) == (422, before)
    link = editor.page.select_one("[role=alert] a")
    assert link.get_text() == message
    fold = editor.page.select_one(link["href"]).find_parent("details")
    assert fold is None or fold.has_attr("open")
    assert values_of(editor, "goal") == ["Nytt mål"]


def test_a_plan_has_a_limited_number_of_steps(editor):
    editor.press(*["Lägg till ett steg"] * (MAX_STEPS - 4))
    assert "högst 15 steg" in editor.text
    assert len(values_of(editor, "step_title")) == MAX_STEPS


def test_two_who_change_different_parts_both_keep_theirs(editor, new_admin, saved):
    new_admin().open(editor.response.url).press("Ta bort Knuffen 0", "Spara")
    type_into(editor, step_0_say="Mitt.").press("Spara")
    assert (saved().steps[0].say, len(saved().scenarios)) == ("Mitt.", 2)


def test_the_second_to_change_the_same_part_is_asked_first(editor, new_admin, saved):
    new_admin().open(editor.response.url).fill("Mål", "Deras").press("Spara")
    editor.fill("Mål", "Mitt").press("Spara")
    assert (editor.status, saved().goal) == (409, "Deras")
    assert "Någon annan har ändrat målet" in editor.text
    editor.press("Spara")
    assert saved().goal == "Mitt"


def test_a_button_never_hits_a_step_that_someone_else_has_put_there(editor, new_admin, saved):
    new_admin().open(editor.response.url).press("Senare Regler", "Spara")
    assert editor.press("Ja, ta bort steget").status == 409
    assert values_of(editor, "step_title")[:2] == ["Övning", "Regler"]


def test_a_double_press_adds_one_step(editor):
    request = editor.request_for("Lägg till ett steg")
    for _press in range(2):
        editor.show(editor.http.send(request))
    assert values_of(editor, "step_title").count("Nytt steg") == 1
