import pytest

from app.editor.scenarios import scenario_rows
from app.library.translations import Translation, save_translations, translations_in_set
from tests.editor.pages import listed, offered, open_scenario, open_set, versions
from tests.helpers.library import add_set, scenario

TO = "Kopiera eller flytta till"
ALL = ["Knuffen 1", "Knuffen 2", "Knuffen 3"]


@pytest.fixture(autouse=True)
def two_sets(provet, database):
    add_set(database, [scenario(9)], "Annat")


def removed(admin, name="Provet"):
    return listed(admin.open(open_set(admin, name).response.url.copy_add_param("show", "removed")))


def test_removing_can_be_undone_at_once(admin):
    open_set(admin).tick("Markera Knuffen 1", "Markera Knuffen 3").press("Ta bort")
    assert "2 scenarier är borttagna" in admin.text
    assert listed(admin) == ["Knuffen 2"]
    assert listed(admin.press("Ångra")) == ALL


def test_a_set_whose_last_scenario_is_removed_cannot_be_chosen_until_it_is_restored(admin, visitor):
    open_scenario(admin, "Knuffen 9", "Annat").press("Ta bort")
    assert "Annat" not in offered(visitor)
    open_set(admin, "Annat").fill("Visa", "Borttagna (1)").press("Sök")
    admin.tick("Markera Knuffen 9").press("Återställ")
    assert "Annat" in offered(visitor)


def test_a_copy_opens_for_editing_and_leaves_the_original(admin):
    open_scenario(admin).press("Kopiera").fill("Titel", "Kopian").press("Spara")
    assert listed(open_set(admin)) == [*ALL, "Kopian"]


def test_several_scenarios_are_copied_to_another_set(admin):
    open_set(admin).tick("Markera Knuffen 1", "Markera Knuffen 2").fill(TO, "Annat")
    assert listed(admin.press("Kopiera")) == ALL
    assert listed(admin.follow("Öppna Annat")) == ["Knuffen 9", "Knuffen 1", "Knuffen 2"]


def test_a_moved_scenario_takes_its_history_along(admin, visitor):
    open_scenario(admin).fill("Scenario", "Ny text.").press("Spara")
    admin.fill(TO, "Annat").press("Flytta")
    assert (listed(admin), removed(admin)) == (ALL[1:], [])
    assert len(versions(admin, name="Annat")) == 2
    assert "2 scenarier är med" in visitor.open("/").text


def test_a_scenario_that_is_moved_back_returns_to_its_place(admin):
    for source, target in (("Provet", "Annat"), ("Annat", "Provet")) * 2:
        open_scenario(admin, name=source).fill(TO, target).press("Flytta")
    assert (listed(open_set(admin)), removed(admin)) == (ALL, [])
    assert (listed(open_set(admin, "Annat")), removed(admin, "Annat")) == (["Knuffen 9"], [])


def test_a_double_click_on_move_moves_once(admin):
    moving = open_scenario(admin).fill(TO, "Annat").request_for("Flytta")
    assert [admin.http.send(moving).status_code for _click in range(2)] == [200, 200]
    assert listed(open_set(admin, "Annat")) == ["Knuffen 9", "Knuffen 1"]


def test_a_button_that_has_nothing_to_do_says_what_is_missing(admin):
    assert "Markera först" in open_set(admin).press("Ta bort").text
    assert "Välj ett annat set" in admin.tick("Markera Knuffen 1").press("Flytta").text
    assert listed(admin) == ALL


def test_the_search_is_kept_after_a_change(admin):
    open_set(admin).fill("Sök efter ord", "nummer 2").press("Sök")
    assert listed(admin.tick("Markera Knuffen 2").press("Ta bort")) == []


def test_scenarios_are_reordered(admin, visitor):
    def reorder(*titles):
        return open_set(admin).tick(*(f"Markera {each}" for each in titles)).press("Ändra ordning")

    visitor.open("/scenarier/provet")  # so that the worker has the old order in its cache
    assert listed(reorder("Knuffen 3").press("Lägg först")) == [ALL[2], ALL[0], ALL[1]]
    assert (
        "med siffror"
        in reorder("Knuffen 3", "Knuffen 1").fill("Ny plats", "0").press("Flytta dit").text
    )
    assert listed(admin.fill("Ny plats", "2").press("Flytta dit")) == [ALL[1], ALL[2], ALL[0]]
    assert listed(reorder("Knuffen 2").press("Lägg sist")) == [ALL[2], ALL[0], ALL[1]]
    assert sorted(ALL, key=visitor.open("/scenarier/provet").text.index) == listed(admin)


def test_a_new_type_is_accepted_in_a_whole_set_and_required_in_some(admin, visitor):
    admin.open("/admin/delar").follow("Ny våldstyp").fill("Namn", "Digitalt")
    admin.fill("Beskrivning", "På nätet.").press("Spara").follow("Välj var den ska godtas")
    assert "3 scenarier ändras" in admin.follow("Godta i hela setet Provet").text
    admin.press("Ja, ändra")
    visitor.open("/").tick("Provet").press("Starta match", "Dra scenario", "Lyckades")
    assert visitor.tick("Fysiskt", "Digitalt").press("Svara").scores == [3, 0]

    open_set(admin).tick("Markera Knuffen 2").press("Ändra typ eller ämne")
    admin.fill("Våldstyp", "Digitalt").press("Kräv typen", "Ja, ändra")
    assert listed(admin.fill("Våldstyp", "Digitalt").press("Sök")) == ["Knuffen 2"]

    open_set(admin).follow("Ändra typ eller ämne för alla 3").press("Ta bort typen")  # Fysiskt
    assert "1 scenario ändras" in admin.text
    assert "Knuffen 1 : Ange minst en våldstyp" in admin.text


def test_a_topic_is_given_and_taken_away_with_a_warning_about_sensitive_scenarios(admin, new_admin):
    def change(button):
        open_set(admin).follow("Ändra typ eller ämne för alla 3")
        return admin.fill("Ämne", "Känsligt").press(button)

    assert "3 blir känsliga" in change("Lägg till ämnet").text
    assert "Alla scenarier här är känsliga" in admin.press("Ja, ändra").text
    assert "slutar vara känsliga" in change("Ta bort ämnet").text
    open_scenario(new_admin()).fill("Scenario", "En kollegas text.").press("Spara")
    assert admin.press("Ja, ändra").status == 409
    assert "Känsliga (0)" in admin.press("Ja, ändra").text
    assert open_scenario(admin).scenario == "En kollegas text."


def test_copies_and_moved_scenarios_keep_their_translations(admin, database, clock, provet):
    with database.write() as session:
        first = scenario_rows(session, provet)[0]
        english = Translation.of(first.content, {"text": "A push."})
        save_translations(session, {(first.id, "en"): english}, "admin", clock())
    open_scenario(admin).fill(TO, "Annat").press("Kopiera")
    open_scenario(admin).fill(TO, "Annat").press("Flytta")
    copy = open_set(admin, "Annat").press("Kopiera setet").response.url.path.rpartition("/")[2]
    with database.read() as session:
        assert list(translations_in_set(session, int(copy)).values()) == [{"en": english}] * 2
