import pytest
from sqlmodel import select

from app.db.tables.plans import PlanRevision, StoredPlan
from app.library.plans.teachers_plans import MAX_PLANS
from tests.classroom.teacher import Teacher, dealt, link_on, unfolded_text
from tests.helpers.days import let_days_pass
from tests.helpers.lesson import Class
from tests.helpers.library import scenario
from tests.helpers.plans import add_plan, listed, type_into, values_of, write_own

PLAN = "/lektionsplaner/provplan"


@pytest.fixture
def editor(visitor, plan_id):
    """Of a copy that no class keeps."""
    return visitor.open(PLAN).press("Gör en egen kopia")


@pytest.fixture
def teacher(new_visitor, plan_id):
    return Teacher(new_visitor, "8B", "Det här är min egen enhet")


@pytest.fixture
def stored(database):
    """How many teachers' plans there are, and how many revisions."""

    def count():
        with database.read() as session:
            plans = session.exec(select(StoredPlan)).all()
            of_site = {plan.id for plan in plans if plan.slug}
            revisions = session.exec(select(PlanRevision.plan_id)).all()
        return len(plans) - len(of_site), sum(plan not in of_site for plan in revisions)

    return count


def texts(*numbers):
    return [scenario(number).text for number in numbers]


def copy_for(teacher):
    return teacher.device.open(PLAN).press("Gör en egen kopia")


def share(visitor):
    return link_on(visitor.follow("Ge en kollega en kopia").press("Skapa en länk"))


def test_a_copy_is_held_in_its_own_order_and_leaves_the_original_alone(editor, new_visitor):
    editor.press("Byt Knuffen 0")
    editor.fill("Sök på ord, ämne eller plats", "skåp nummer 4").press(
        "Sök", "Välj Knuffen 4", "Spara"
    )
    assert editor.heading == "Provplanen (kopia)"
    assert dealt(Class(editor, new_visitor, "Starta lektionen").join(), 3) == texts(4, 1, 2)
    assert scenario(4).text not in new_visitor(PLAN).text


def test_only_the_private_link_opens_a_plan_and_it_can_be_replaced(editor, new_visitor, clock):
    page, link = editor.press("Spara").response.url, link_on(editor)
    for address in (page, f"{page}/andra", f"{page}/kollega", f"{page}/radera"):
        assert new_visitor(address).status == 403
    other = new_visitor(link)
    assert other.follow("Ändra planen").status == 200
    editor.press("Byt till en ny länk")
    assert (other.press("Spara").status, new_visitor(link).status) == (403, 404)
    assert link_on(editor.follow("Glöm på den här enheten")) != link
    assert editor.press("Ja, glöm på den här enheten").open(page).status == 403


@pytest.mark.database("sqlite", "postgresql")
def test_no_edit_changes_a_lesson_that_has_been_started(editor, new_visitor, stored):
    page = editor.press("Spara").response.url
    lesson = Class(editor, new_visitor, "Starta lektionen")
    for words in ("Ett.", "Två."):
        type_into(editor.open(f"{page}/andra"), step_0_say=words).press("Spara")
    assert stored() == (1, 2)
    editor.follow("Radera planen").press("Ja, radera planen")
    assert "Säg: Hej." in lesson.look().text
    lesson.look().follow("Radera lektionen").press("Ja, radera lektionen")
    assert stored() == (0, 0)


def test_a_list_of_chosen_scenarios_becomes_a_plan_with_the_standard_steps(visitor, set_id):
    visitor.open("/scenarier/provet").tick("Välj Knuffen 2", "Välj Knuffen 5")
    visitor.press("Ordna och använd", "Gör en egen plan")
    assert listed(visitor) == ["Knuffen 2", "Knuffen 5 Känsligt"]
    assert values_of(visitor, "step_title") == [
        "Våra regler",
        "Scenarierna",
        "Samtal",
        "Avslutning",
    ]
    assert "elevhälsan" in visitor.press("Spara").page.select_one(".notice.warning").get_text()
    assert "Förbered åt en vikarie" not in visitor.buttons


def test_a_copy_does_not_make_a_choice_of_what_has_become_sensitive(visitor, database, set_id):
    add_plan(database, scenarios=("provet/s0", "provet/s5"), fill_from=("provet",))
    visitor.open(PLAN).press("Gör en egen kopia", "Spara")
    assert len(visitor.page.select(".plan-scenarios li")) == 1  # and it is not filled up


def test_a_sensitive_plan_says_how_to_prepare_before_it_starts(new_visitor, database, set_id):
    add_plan(database, sensitive="Ring kuratorn.", scenarios=("provet/s5",))
    page = Teacher(new_visitor).page().tick("Provplanen").press("Starta lektionen")
    assert "Ring kuratorn." in page.text
    assert dealt(Class(page, new_visitor, "Starta lektionen med 5A").join(), 1) == texts(5)


def test_a_plan_that_needs_a_known_adult_is_not_prepared_for_a_substitute(
    new_visitor, database, set_id
):
    add_plan(database, substitute=False)
    page = Teacher(new_visitor).page().tick("Provplanen").press("Förbered åt en vikarie")
    assert "passar inte en vikarie" in page.text
    assert "Förbered åt en vikarie" not in page.buttons


def test_a_class_keeps_its_copy_and_proposes_it(teacher, new_visitor):
    copy_for(teacher).fill("Planens namn", "Vår lektion").press("Spara")
    assert not teacher.device.page.select("[data-private-link]")
    elsewhere = new_visitor(teacher.link)
    assert elsewhere.field("Vår lektion").has_attr("checked")
    assert "Vår lektion" in Class(elsewhere, new_visitor, "Starta lektionen").look().text


def test_the_editor_shows_nothing_left_out_and_loses_none_of_it(teacher):
    teacher.leave_out("rykten")
    editor = copy_for(teacher)
    assert "Knuffen 1" not in unfolded_text(editor)
    editor.press("Ta bort Knuffen 0", "Spara")
    assert scenario(1).text not in editor.text
    page = editor.response.url
    teacher.take_back("rykten")
    assert scenario(1).text in editor.open(page).text


def test_the_search_offers_nothing_left_out(teacher):
    teacher.leave_out("rykten")
    editor = copy_for(teacher).press("Ta bort Knuffen 1", "Lägg till ett scenario")
    found = editor.fill("Sök på ord, ämne eller plats", "skåp nummer").press("Sök").buttons
    assert ("Välj Knuffen 3" in found, "Välj Knuffen 1" in found) == (True, False)


def test_a_colleague_gets_the_whole_plan_and_nothing_of_the_class(teacher, new_visitor):
    teacher.leave_out("rykten")
    sender = write_own(copy_for(teacher), "Det hände i 8B.").press("Spara")
    assert "Det hände i 8B." in sender.text
    sender.follow("Ge en kollega en kopia")
    assert not sender.page.select("[data-private-link]")
    seen = sender.page.select_one(".plan-scenarios")
    colleague = new_visitor(link_on(sender.press("Skapa en länk")))
    assert colleague.page.select_one(".plan-scenarios") == seen
    assert "8B" not in colleague.response.text
    colleague.press("Gör en egen kopia")
    assert listed(colleague) == ["Knuffen 0", "Knuffen 1", "Knuffen 2"]
    assert (values_of(colleague, "own"), values_of(colleague, "step_title")[1]) == ([], "Övning")


def test_the_link_gives_the_version_that_the_sender_saw_until_it_is_closed(editor, new_visitor):
    page = editor.press("Spara").response.url
    colleague = new_visitor(share(editor))
    editor.open(f"{page}/andra").fill("Mål", "Tänk på Kim.").press("Spara")
    assert "Kim" not in colleague.reload().text
    editor.follow("Ge en kollega en kopia").press("Låt länken ge den här versionen")
    assert "Kim" in colleague.reload().text
    editor.press("Stäng länken")
    assert colleague.press("Gör en egen kopia").status == 404


@pytest.mark.database("sqlite", "postgresql")
def test_a_plan_moves_to_a_class_and_its_link_stops_working(editor, new_visitor):
    link = link_on(editor.press("Spara"))
    write_own(editor.follow("Ändra planen"), "Vårt eget.", title="Vårt")
    assert listed(editor)[0] == "Vårt Klassens eget"
    assert new_visitor(link).status == 404
    assert "sparad hos 8B" in editor.press("Spara").text


@pytest.mark.database("sqlite", "postgresql")
def test_deleting_a_class_offers_to_keep_its_plans(teacher, new_visitor, stored):
    write_own(copy_for(teacher), "Det hände i 8B.")
    page = teacher.page().follow("Radera klassen").press("Ja, radera klassen")
    kept = new_visitor(link_on(page))
    assert (kept.heading, stored()) == ("Provplanen (kopia)", (1, 1))
    assert "8B" not in kept.text


@pytest.mark.database("sqlite", "postgresql")
def test_deleting_a_class_can_take_its_plans_along(teacher, new_visitor, stored):
    copy_for(teacher).press("Spara")
    Class(teacher.page(), new_visitor, "Starta lektionen")
    teacher.page().follow("Radera klassen").tick("Radera planerna också")
    teacher.device.press("Ja, radera klassen")
    assert stored() == (0, 0)


def test_a_class_has_a_limited_number_of_plans(teacher, stored):
    for _copy in range(MAX_PLANS + 1):
        refusal = copy_for(teacher)
    assert (refusal.heading, stored()[0]) == ("Klassen är full", MAX_PLANS)


@pytest.mark.database("sqlite", "postgresql")
def test_a_plan_is_kept_for_as_long_as_it_is_used(editor, teacher, app, clock, stored):
    write_own(copy_for(teacher), "Vårt eget.")
    link = link_on(editor.press("Spara"))
    let_days_pass(app, clock, 360)
    assert editor.open(link).status == 200
    let_days_pass(app, clock, 360)
    assert stored() == (1, 1)  # the class's has gone with the class
    let_days_pass(app, clock, 6)
    assert stored() == (0, 0)
