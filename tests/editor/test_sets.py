import pytest

from tests.editor.pages import listed, offered, open_scenario, open_set, typed
from tests.helpers.library import add_set, scenario


def new_set(admin, name):
    return admin.open("/admin/set").follow("Nytt set").fill("Namn", name)


def test_a_new_set_can_be_chosen_once_it_is_published_and_has_a_scenario(admin, visitor):
    new_set(admin, "Klass 5B").press("Skapa setet", "Publicera")
    assert "Går inte att välja" in admin.text
    assert "Klass 5B" not in offered(visitor)

    admin.follow("Nytt scenario").fill("Scenario", "Någon tar en mössa.").tick("Materiellt")
    admin.press("Spara")
    assert "Klass 5B" in offered(visitor)
    visitor.tick("Klass 5B").press("Starta match", "Dra scenario")
    assert visitor.scenario == "Någon tar en mössa."

    open_set(admin, "Klass 5B").press("Avpublicera")
    assert "Klass 5B" not in offered(visitor)


def test_a_sets_details_are_shown_where_it_is_chosen(admin, visitor, provet):
    open_set(admin).follow("Namn och uppgifter").fill("Namn", "Åk <6>")
    admin.fill("Beskrivning", "Om bussen.").fill("Granskat av", "elevhälsan")
    admin.fill("Lägsta ålder", "11").fill("Högsta ålder", "13").press("Spara")
    assert offered(visitor)[0] == "Åk <6>"
    assert all(text in visitor.text for text in ("11–13 år", "Om bussen.", "av elevhälsan"))


def test_a_sets_language_reaches_the_match(admin, visitor, provet):
    open_set(admin).follow("Namn och uppgifter").fill("Scenariernas språk", "Finska").press("Spara")
    visitor.open("/").tick("Provet").press("Starta match", "Dra scenario")
    assert visitor.page.select_one(".scenario")["lang"] == "fi"


def test_recording_a_review_keeps_the_note_that_a_model_wrote_the_set(admin, visitor):
    open_set(admin, "Skolan").follow("Namn och uppgifter").fill("Granskat av", "kuratorn")
    admin.press("Spara")
    assert "Skrivet av en AI-modell. Granskat av kuratorn." in visitor.open("/").text


@pytest.mark.parametrize(
    ("label", "value", "message"),
    [
        ("Namn", " ", "Ge setet ett namn"),
        ("Namn", "HÖGSTADIET", "heter redan så"),
        ("Namn", "x" * 81, "högst 80"),
        ("Lägsta ålder", "tio", "med siffror"),
        ("Lägsta ålder", "²", "med siffror"),
        ("Lägsta ålder", "13", "inte vara lägre"),
    ],
    ids=["no name", "taken", "long", "letters", "superscript", "reversed"],
)
def test_a_faulty_set_is_explained_and_keeps_what_was_typed(admin, label, value, message):
    new_set(admin, "Bussen").fill("Beskrivning", "Vägen hem.").fill("Högsta ålder", "12")
    admin.fill(label, value).press("Skapa setet")
    assert admin.status == 422
    assert message in admin.text
    assert (typed(admin, label), typed(admin, "Beskrivning")) == (value.strip(), "Vägen hem.")
    assert "Vägen hem." not in admin.open("/admin/set").text


def test_an_archived_set_is_restored_as_a_draft(admin, visitor, provet):
    open_set(admin).press("Arkivera setet")
    assert "Provet" not in offered(visitor)
    assert "Arkiverade set (1) Provet" in admin.open("/admin/set").text
    open_set(admin).press("Återställ setet")
    assert "Provet" not in offered(visitor)
    admin.press("Publicera")
    assert "Provet" in offered(visitor)


def test_a_copied_set_is_a_draft_with_its_own_scenarios(admin, visitor, provet):
    open_set(admin).tick("Markera Knuffen 2").press("Ta bort", "Kopiera setet")
    assert (admin.heading, listed(admin)) == ("Provet (kopia)", ["Knuffen 1", "Knuffen 3"])
    assert "Provet (kopia)" not in offered(visitor)
    open_scenario(admin, name="Provet (kopia)").fill("Titel", "Ändrad").press("Spara")
    assert listed(open_set(admin)) == ["Knuffen 1", "Knuffen 3"]
    assert admin.press("Kopiera setet").heading == "Provet (kopia 2)"


def test_the_copy_of_a_set_with_the_longest_name_can_be_saved(admin):
    new_set(admin, "å" * 80).press("Skapa setet", "Kopiera setet")
    assert admin.follow("Namn och uppgifter").press("Spara").status == 200


@pytest.mark.database("sqlite", "postgresql")
def test_a_set_can_be_put_first_on_the_start_page(admin, visitor):
    open_set(admin, "Högstadiet").press("Visa först på startsidan")
    assert offered(visitor)[0] == "Högstadiet"


def test_the_list_warns_when_no_set_can_be_played(admin, visitor):
    assert "Ingen kan starta" not in admin.open("/admin/set").text
    for name in offered(visitor):
        open_set(admin, name).press("Avpublicera")
    assert "Ingen kan starta" in admin.open("/admin/set").text


def test_a_set_gets_advice_on_types_that_it_never_or_always_has(admin, database):
    add_set(database, [scenario(number) for number in range(12)])
    advice = open_set(admin).page.select_one(".advice").get_text()
    assert "materiellt" in advice
    assert "12 av 12 scenarier kräver svaret fysiskt" in advice
    assert "11 av 11 scenarier" in admin.tick("Markera Knuffen 1").press("Ta bort").text


def test_an_address_that_names_nothing_gets_the_ordinary_page(admin):
    paths = "set/999 set/999/nytt set/9999999999 scenario/99999 scenario/1/versioner?new=9"
    for path in (*paths.split(), "delar/annat", "delar/hjalp/%00", "delar/hjalp/ingen/bruk"):
        assert admin.open(f"/admin/{path}").heading == "Här finns ingen sida"


def test_every_link_on_the_list_and_on_a_sets_page_leads_somewhere(admin, provet):
    pages = (admin.open("/admin/set").page, open_set(admin).page)
    links = {link["href"] for page in pages for link in page.select("main a")}
    assert f"/admin/importera?set={provet}" in links
    assert {link for link in links if not admin.http.get(link).is_success} == set()


def test_two_admins_who_save_a_sets_details_both_keep_their_text(admin, new_admin, provet):
    first, second = (open_set(each).follow("Namn och uppgifter") for each in (admin, new_admin()))
    first.fill("Beskrivning", "Om bussen.").fill("Lägsta ålder", "9").press("Spara")
    second.fill("Namn", "Bussen").fill("Lägsta ålder", "10").press("Spara")
    assert (second.status, second.page.select("del, ins")[0].text) == (409, "Provet")
    assert [typed(second, label) for label in ("Namn", "Beskrivning", "Lägsta ålder")] == [
        "Bussen",
        "Om bussen.",
        "10",
    ]
    assert "Från 10 år Om bussen." in second.press("Spara").text


def test_the_editor_says_when_a_save_goes_straight_to_children(admin, provet):
    assert "direkt ut till barnen" in open_scenario(admin).text
    open_set(admin).press("Avpublicera")
    assert "direkt ut till barnen" not in open_scenario(admin).text
