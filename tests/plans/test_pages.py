"""The facilitator's page, the list of plans, a plan's page, and what a class is proposed."""

import pytest

from app.db.tables.library import ScenarioSet
from tests.classroom.teacher import Teacher, dealt, link_on, site_plans, unfolded_text
from tests.helpers.lesson import Class
from tests.helpers.library import scenario
from tests.helpers.plans import add_plan, type_into
from tests.helpers.visitor import words

PLAN = "/lektionsplaner/provplan"


def under_share(visitor):
    fold = next(each for each in visitor.page.select("details") if words(each.summary) == "Dela")
    assert fold.select("[data-private-link]") == visitor.page.select("[data-private-link]")
    return [words(heading) for heading in fold.select("h2")]


def proposed(teacher):
    return teacher.page().page.select_one("[name=plan][checked]")["value"]


def test_one_page_leads_to_every_page_for_facilitators_and_every_plan(visitor, database):
    links = [link["href"] for link in visitor.open("/lektion").page.select("main a")]
    assert {"/klass", "/scenarier", "/spelledare"} < set(links)
    series = [link.partition("#") for link in links if link.startswith("/lektionsplaner#")]
    found = [
        a["href"] for page, _, id_ in series for a in visitor.open(page).page.select(f"#{id_} a")
    ]
    assert found == [f"/lektionsplaner/{each.slug}" for each in site_plans(database)]


def test_it_leads_back_to_the_devices_own_classes_and_plans(new_visitor, plan_id):
    device = Teacher(new_visitor).device.open(PLAN).press("Gör en egen kopia")
    for label, heading in (("Klass 5A", "5A"), ("Provplanen (kopia)", "Provplanen (kopia)")):
        assert device.open("/lektion").follow(label).heading == heading
    assert "Provplanen (kopia)" not in new_visitor("/lektion").text


def test_share_gathers_the_links_that_the_device_may_hand_out(new_visitor, plan_id):
    teacher = Teacher(new_visitor)
    everyone = ["Till dig själv", "Till en vikarie", "Till en kollega"]
    assert under_share(teacher.page()) == everyone[:2]
    teacher.device.open(PLAN).press("Gör en egen kopia", "Spara")
    assert under_share(teacher.page()) == everyone
    overview = teacher.device.press("Starta lektionen")
    assert under_share(overview) == everyone
    assert under_share(new_visitor(link_on(overview))) == everyone[:2]  # it is not its plan


def test_a_plans_page_has_all_that_a_teacher_needs_before_it(visitor, database, set_id):
    add_plan(database, curriculum="Lgr22.", at_home=("Fråga hemma.",), sensitive="Ring kuratorn.")
    text = visitor.open(PLAN).text
    assert text.index("Ring kuratorn.") < text.index("Starta lektionen")
    for part in ("Lgr22.", "Fråga hemma.", "Rätt svar: fysiskt. Godtas också: verbalt."):
        assert part in text
    assert visitor.follow("Läs vad du ska göra").response.url.path == "/om-ett-barn-berattar"


def test_the_sender_sees_the_slides_of_a_colleagues_copy(visitor, plan_id):
    type_into(visitor.open(PLAN).press("Gör en egen kopia"), slide_0_0_points="Tänk på Kim.")
    visitor.press("Spara").follow("Ge en kollega en kopia")
    assert "Tänk på Kim." in unfolded_text(visitor)


def test_a_colleague_is_told_that_a_plan_is_not_for_a_substitute(new_visitor, database, set_id):
    add_plan(database, substitute=False)
    sender = new_visitor(PLAN).press("Gör en egen kopia", "Spara").follow("Ge en kollega en kopia")
    assert "passar inte en vikarie" in new_visitor(link_on(sender.press("Skapa en länk"))).text


def test_a_teachers_plan_lists_its_scenarios_in_the_order_that_it_deals(new_visitor, plan_id):
    device = Teacher(new_visitor).device.open(PLAN).press("Gör en egen kopia", "Spara")
    page, button = device.response.url, "Starta lektionen med 5A"
    dealt(Class(device, new_visitor, button).join(), 1)
    assert scenario(0).text in words(device.open(page).page.select_one(".plan-scenarios li"))
    assert dealt(Class(device, new_visitor, button).join(), 1) == [scenario(0).text]


@pytest.mark.parametrize(
    ("name", "youngest"),
    [
        *[("6A", 10), ("7a", 13), ("8B", 13), ("9:2", 13), ("Klass 8", 13), ("Åk8", 13)],
        *[("SA23b", 16), ("TE1", 16), ("Ugglorna", 10), ("Grupp 8", 10), ("2026", 10)],
    ],
)
def test_a_new_class_is_proposed_plans_for_the_year_in_its_name(
    new_visitor, database, name, youngest
):
    first = next(each for each in site_plans(database) if each.plan.min_age == youngest)
    assert proposed(Teacher(new_visitor, name)) == first.slug


@pytest.mark.parametrize(("name", "chosen"), [("8B", "Högstadiet"), ("5A", "Skolan")])
def test_a_class_is_proposed_a_set_for_the_year_in_its_name(new_visitor, name, chosen):
    assert Teacher(new_visitor, name).form().field(chosen).has_attr("checked")


def test_a_class_is_proposed_plans_for_the_ages_of_its_latest_lesson(new_visitor, database):
    teacher = Teacher(new_visitor)
    teacher.lesson("Högstadiet")
    first = next(each for each in site_plans(database) if each.plan.min_age == 13)
    assert proposed(teacher) == first.slug


def test_a_plan_without_scenarios_says_so_and_is_not_proposed(new_visitor, database, set_id):
    add_plan(database)
    teacher = Teacher(new_visitor, "8B")
    assert proposed(teacher) == "provplan"
    assert "Saknar scenarier" not in new_visitor("/lektionsplaner").text
    with database.write() as session:
        session.get_one(ScenarioSet, set_id).published = False
    assert proposed(teacher) != "provplan"
    assert new_visitor("/lektionsplaner").text.count("Saknar scenarier") == 1
    assert "Planen har inga scenarier" in teacher.device.open(PLAN).text


def test_a_list_keeps_its_class_or_its_lack_of_one_while_it_is_changed(new_visitor, set_id):
    device = Teacher(new_visitor).device
    device.open("/klass").fill("Klassens namn", "5B").press("Skapa klass")
    device.open("/scenarier/provet").tick("Välj Knuffen 2").press("Ordna och använd")
    device.follow("Använd i en lektion")
    for choice in ("5A", "Utan klass"):
        device.follow(choice).follow("Ändra urvalet").follow("Använd i en lektion")
        assert words(device.page.select_one(".class-tabs [aria-current]")) == choice
