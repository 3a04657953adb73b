import pytest

from tests.editor.pages import listed, marked, open_scenario, open_set, typed, versions
from tests.helpers.admin import EMAIL, PASSWORD
from tests.helpers.library import add_set, scenario

pytestmark = pytest.mark.usefixtures("provet")

WRITTEN = {
    "Titel": "Skorna",
    "Scenario": "Någon gömmer <b>ett</b> par skor.\nDu ser var.",
    "Förklaring": "Skorna är någon annans.",
    "Direkt aktion": "Hämta skorna.",
    "Distraktion": "Föreslå en lek.",
    "Kooperation": "Hämta en lärare.",
    "Efter situation": "Fråga hur det känns.",
    "Diskussionsfråga": "Varför säger ingen något?",
    "Ämnen": "ägodelar, rast",
}


def write(admin):
    open_set(admin).follow("Nytt scenario")
    for label, text in WRITTEN.items():
        admin.fill(label, text)
    return admin.tick("Materiellt", "Psykiskt (godtas också)")


def assert_all_is_kept(admin, **but):
    assert {label: typed(admin, label) for label in WRITTEN} == WRITTEN | but
    assert admin.field("Psykiskt (godtas också)").has_attr("checked")


def test_a_scenario_is_saved_with_every_field(admin):
    write(admin).press("Spara")
    assert_all_is_kept(open_scenario(admin, "Skorna"))
    assert admin.scenario == WRITTEN["Scenario"]


def test_saving_can_lead_straight_to_the_next_scenario(admin):
    write(admin).press("Spara och skriv ett till")
    assert (admin.heading, typed(admin, "Scenario")) == ("Nytt scenario", "")
    assert listed(open_set(admin))[-1] == "Skorna"


def test_a_double_click_on_save_stores_once(admin):
    adding = write(admin).request_for("Spara")
    for _click in range(2):
        admin.http.send(adding)
    assert listed(open_set(admin)).count("Skorna") == 1
    saving = open_scenario(admin).fill("Scenario", "Ny text.").request_for("Spara")
    assert [admin.http.send(saving).status_code for _click in range(2)] == [200, 200]
    assert len(versions(admin)) == 2


def test_saving_an_untouched_form_makes_no_revision(admin, database):
    untidy = scenario(required=("verbal", "physical"), accepted=(), title="Två  ord")
    add_set(database, [untidy], "Annat")
    open_scenario(admin, "Två ord", "Annat").press("Spara")
    assert len(versions(admin, "Två ord", "Annat")) == 1


def test_typed_text_survives_a_validation_error(admin):
    write(admin).untick("Materiellt").fill("Förklaring", "ö" * 1001).press("Spara")
    assert admin.status == 422
    assert_all_is_kept(admin, Förklaring="ö" * 1001)
    assert "1001 tecken" in admin.text
    links = [link["href"] for link in admin.page.select("[role=alert] a")]
    assert links == ["#explanation", "#required"]
    assert all(admin.page.select_one(link) for link in links)
    assert "Skorna" not in listed(open_set(admin))


def test_the_preview_needs_no_script_and_stores_nothing(admin):
    write(admin).press("Förhandsvisa")
    assert admin.scenario == WRITTEN["Scenario"]
    assert "Föreslå en lek." in admin.page.select_one(".ways").get_text()
    assert_all_is_kept(admin)
    assert "Skorna" not in listed(open_set(admin))


def test_advice_on_a_long_text_does_not_block_the_save(admin):
    open_scenario(admin).fill("Scenario", "Du ser det. " * 21).press("Spara")
    assert "63 ord" in open_scenario(admin).text
    assert "63 ord" in open_set(admin).text


def test_a_near_duplicate_is_pointed_out_but_a_scenario_is_not_its_own(admin):
    write(admin).press("Spara")
    assert "nästan likadan" not in admin.text
    open_scenario(admin).fill("Scenario", WRITTEN["Scenario"] + "..").press("Spara")
    assert "nästan likadan som i ”Skorna”" in admin.text


def test_a_sensitive_topic_marks_the_scenario_and_keeps_it_out_of_play(admin, visitor):
    assert "känslig våldstyp: sexuellt" in open_scenario(admin).text
    assert "Inte känsligt" in admin.text
    admin.fill("Ämnen", "rast; Våld hemma, RAST").press("Spara")
    assert typed(admin, "Ämnen") == "rast, Våld hemma"
    assert "Inte känsligt" not in admin.text
    assert "Knuffen 1 Fysiskt Känsligt" in open_set(admin).text
    assert "2 scenarier är med" in visitor.open("/").text


def test_a_sensitive_topic_is_known_without_its_accents_or_ending(admin):
    for topic, sensitive in ("Känslig", True), ("kansligt", True), ("känslor", False):
        open_scenario(admin).fill("Ämnen", topic).press("Spara")
        assert ("Knuffen 1 Fysiskt Känsligt" in open_set(admin).text) == sensitive, topic


def test_two_admins_who_save_the_same_scenario_see_both_texts(admin, new_admin):
    other = open_scenario(new_admin("kurator@example.org"))
    open_scenario(admin).fill("Scenario", "Någon fäller en elev vid skåp nummer 1.")
    other.fill("Scenario", "Någon slår en elev vid skåp nummer 1.")
    other.fill("Distraktion", "Ställ en fråga.").press("Spara")

    admin.press("Förhandsvisa", "Spara")
    assert admin.status == 409
    assert "kurator@example.org" in admin.text
    assert (marked(admin, "del"), marked(admin, "ins")) == (["slår", "Ställ en fråga."], ["fäller"])
    assert "slår" in other.reload().scenario

    admin.press("Spara")
    assert "fäller" in other.reload().scenario
    assert typed(other, "Distraktion") == "Ställ en fråga."
    assert len(versions(admin)) == 3


def test_text_typed_while_another_admin_moved_and_removed_the_scenario_is_saved(
    admin, new_admin, database
):
    add_set(database, [], "Annat")
    open_scenario(admin).fill("Scenario", "Ny text.")
    other = open_scenario(new_admin()).fill("Kopiera eller flytta till", "Annat").press("Flytta")
    open_scenario(other, name="Annat").press("Ta bort")
    admin.press("Spara")
    assert "Scenariot är borttaget" in admin.text
    assert admin.reload().scenario == "Ny text."


def test_typed_text_survives_an_expired_login(admin, clock):
    write(admin)
    clock.advance(days=365)
    admin.press("Spara")
    admin.fill("E-postadress", EMAIL).fill("Lösenord", PASSWORD).press("Logga in")
    admin.press("Skicka igen")
    assert_all_is_kept(open_scenario(admin, "Skorna"))
