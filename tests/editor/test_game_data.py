import subprocess
import sys

import pytest

from tests.editor.pages import (
    listed,
    offered,
    open_entry,
    open_scenario,
    open_set,
    retire,
    typed,
)
from tests.helpers.library import add_set, scenario

ON_HELP_PAGE_ALONE = ("Ditt Ecpat", "killar.se", "UMO", "Polisen")


def new(admin, what, name):
    return admin.open("/admin/delar").follow(what).fill("Namn", name)


def naming(visitor):
    return visitor.open("/").press("Starta match", "Dra scenario", "Lyckades")


def test_a_new_type_of_violence_can_be_required_and_answered(admin, visitor, database):
    add_set(database, [scenario()])
    new(admin, "Ny våldstyp", "Ekonomiskt").fill("Beskrivning", "Att ta pengar.").press("Spara")
    open_scenario(admin).tick("Ekonomiskt").press("Spara")
    assert "Att ta pengar." in naming(visitor).text
    assert visitor.tick("Fysiskt", "Ekonomiskt").press("Svara").scores == [3, 0]


def test_a_type_that_is_made_sensitive_makes_its_scenarios_so(admin, provet):
    open_entry(admin, "Fysiskt").tick("Känslig våldstyp").press("Spara")
    assert "Alla scenarier här är känsliga" in open_set(admin).text


def test_retiring_a_type_says_first_what_happens_to_its_scenarios(admin, visitor, database):
    new(admin, "Ny våldstyp", "Eget").fill("Beskrivning", "Något eget.").press("Spara")
    both = scenario(3, required=("physical", "eget"))
    add_set(database, [scenario(1, required=("eget",)), scenario(2, required=("eget",)), both])
    open_entry(admin, "Eget").follow("Ta ur bruk")
    assert "1 scenario har också andra våldstyper" in admin.text
    assert "2 scenarier har ingen annan våldstyp" in admin.text

    admin.press("Ja, ta ur bruk")
    assert "Eget" not in naming(visitor).text
    assert visitor.tick("Fysiskt").press("Svara").scores == [3, 0]
    open_set(admin).fill("Visa", "Ur spel (2)").press("Sök")
    assert listed(admin) == ["Knuffen 1", "Knuffen 2"]


def test_a_scenario_keeps_its_retired_type_and_returns_to_play_with_it(admin, visitor, provet):
    retire(admin, "Fysiskt")
    assert "Provet" not in offered(visitor)
    open_scenario(admin).fill("Scenario", "Ny text.").press("Spara")
    assert "Scenariot är ur spel" in admin.text
    admin.open("/admin/delar").press("Använd igen Fysiskt")
    assert "3 scenarier är med" in visitor.open("/").text


@pytest.mark.parametrize(
    "names",
    [
        ("Fysiskt", "Psykiskt", "Sexuellt", "Verbalt"),
        ("Stoppis", "Gnistan", "Flocka", "Lyktan"),
        (
            *ON_HELP_PAGE_ALONE,
            "ungarelationer.se",
            "Bris",
            "Om någon är i fara",
            "En vuxen du litar på",
        ),
    ],
    ids=["two types", "a character", "a contact"],
)
def test_what_the_game_needs_cannot_be_retired_even_from_a_page_left_open(admin, new_admin, names):
    late = open_entry(new_admin(), names[-1]).follow("Ta ur bruk")
    for name in names[:-1]:
        retire(admin, name)
    assert "Det går inte" in late.press("Ja, ta ur bruk").text
    assert admin.open("/admin/delar").text.count("Ur bruk") == len(names) - 1


def test_a_new_character_can_be_played(admin, visitor):
    new(admin, "Ny karaktär", "Ugglan").tick("Kooperation").fill("Bonus", "2").press("Spara")
    for _step in range(4):
        admin.press("Flytta upp Ugglan")
    assert (
        "Ugglan ger era varelser +2 mot kooperation" in visitor.open("/").press("Starta match").text
    )


def test_help_contacts_are_added_ordered_and_retired(admin, visitor):
    new(admin, "Ny kontakt", "Kuratorn").fill("Beskrivning", "I rum 12.")
    admin.fill("Webbadress", "https://example.org/kurator").press("Spara")
    for name in ("Bris", "ungarelationer.se", *ON_HELP_PAGE_ALONE):
        retire(admin, name)
    admin.press("Flytta upp Kuratorn")
    names = visitor.open("/hjalp").page.select(".contacts strong")
    assert [name.text for name in names] == [
        "En vuxen du litar på",
        "Kuratorn",
        "Om någon är i fara",
    ]
    assert names[1].a["href"] == "https://example.org/kurator"


def test_the_english_text_is_kept_apart_and_may_be_left_out(admin):
    open_entry(admin, "Stoppis").fill("Namn", "Björnen").press("Spara")
    assert typed(open_entry(admin, "Björnen"), "Namn på engelska") == "Stopper"
    admin.fill("Namn på engelska", "").press("Spara")
    assert typed(open_entry(admin, "Björnen"), "Namn på engelska") == ""


def test_a_name_that_was_freed_by_renaming_can_be_used_again(admin):
    new(admin, "Ny karaktär", "Ugglan").press("Spara")
    open_entry(admin, "Ugglan").fill("Namn", "Räven").press("Spara")
    assert listed(new(admin, "Ny karaktär", "Ugglan").press("Spara"))[9:11] == ["Räven", "Ugglan"]


def test_a_faulty_entry_is_explained_and_keeps_what_was_typed(admin):
    for name, label, value, message in [
        ("Bris", "Webbadress", "javascript:alert(1)", "med https://"),
        ("Bris", "Webbadress", "www.example.org", "med https://"),
        ("Bris", "Webbadress", "http://[", "med https://"),
        ("Bris", "Beskrivning", "", "beskrivning på svenska"),
        ("Stoppis", "Bonus", "ett", "från 1 till 9"),
        ("Stoppis", "Namn", "", "namn på svenska"),
        ("Fysiskt", "Namn", "VERBALT", "finns redan"),
        ("Fysiskt", "Namn", "x" * 41, "högst 40"),
    ]:
        before = typed(open_entry(admin, name), label)
        admin.fill(label, value).press("Spara")
        assert (admin.status, typed(admin, label)) == (422, value)
        assert message in admin.text
        assert typed(open_entry(admin, name), label) == before


def test_a_list_does_not_grow_without_end(admin, monkeypatch):
    monkeypatch.setattr("app.editor.game_data_page.MAX_ENTRIES", 5)
    assert new(admin, "Ny karaktär", "Femman").press("Spara").status == 200
    assert "Listan har plats för högst 5" in new(admin, "Ny karaktär", "Sexan").press("Spara").text
    assert "Sexan" not in admin.open("/admin/delar").text


def test_a_new_catalogue_gives_every_part_a_name_in_its_language(tmp_path):
    (tmp_path / "fi.po").touch()
    program = (
        f"import pathlib, app.paths; app.paths.LOCALES = pathlib.Path({str(tmp_path)!r})\n"
        "from app.db.tables.library import Character\n"
        "from app.editor.entry_form import EntryForm\n"
        "from app.settings import Settings\n"
        "form = EntryForm(name_sv='Bamse', name_fi=' Karhu ', name_xx='?')\n"
        "print(Settings(language='fi').language, form.columns(Character)['name'])"
    )
    printed = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert printed.strip() == "fi {'sv': 'Bamse', 'fi': 'Karhu'}"


def test_a_stale_form_does_not_bring_an_old_phone_number_back(admin, new_admin, visitor):
    late = open_entry(new_admin(), "Bris").fill("Webbadress", "https://example.org/ny")
    open_entry(admin, "Bris").fill("Telefonnummer", "020-12 34 56").press("Spara")
    assert late.press("Spara").status == 409
    assert "Två versioner" in late.text
    late.press("Spara")
    assert "020-12 34 56" in visitor.open("/hjalp").text
    assert visitor.page.select_one("a[href='https://example.org/ny']")


def test_english_that_the_swedish_has_left_behind_is_hidden_until_it_is_checked(admin, visitor):
    def in_english():
        return visitor.open("/sprak/en?back=/hjalp").text

    new(admin, "Ny kontakt", "Kuratorn").fill("Beskrivning", "I rum 12.")
    admin.fill("Namn på engelska", "The counsellor").fill("Beskrivning på engelska", "In room 12.")
    open_entry(admin.press("Spara"), "Kuratorn").fill("Namn", "Sköterskan").press("Spara")
    assert "Sköterskan In room 12." in in_english()
    admin.follow("Se över översättningen").fill("Telefonnummer", "12").press("Spara")
    assert "The counsellor" not in in_english()

    admin.follow("Se över översättningen").fill("Namn på engelska", "The nurse")
    admin.fill("Beskrivning", "I rum 12 !").press("Spara")
    assert "The nurse 12 I rum 12 !" in in_english()
    admin.follow("Se över översättningen").tick("Översättningen stämmer fortfarande").press("Spara")
    assert "The nurse 12 In room 12." in in_english()
    assert "Se över översättningen" not in admin.text


def test_a_renamed_or_retired_type_leads_to_the_explanations_that_name_it(admin, database):
    explanations = ("Det är en verbal attack.", "Verbalt våld.", "Ett verb.", "Materiellt våld.")
    add_set(database, [scenario(n, explanation=text) for n, text in enumerate(explanations)])
    open_entry(admin, "Verbalt").fill("Namn", "Verbalt våld").press("Spara")
    assert "har bytt namn" not in admin.text
    open_entry(admin, "Verbalt våld").fill("Namn", "Ord").press("Spara")
    assert listed(admin.follow("Provet (2)")) == ["Knuffen 0", "Knuffen 1"]
    assert "nämner ” Verbalt ”" in admin.follow("Knuffen 0").text
    admin.fill("Förklaring", "Ord gör ont.").press("Spara")
    open_entry(admin, "Ord").fill("Namn", "Verbalt").press("Spara")
    assert listed(admin.follow("Provet (1)")) == ["Knuffen 0"]

    admin.follow("Knuffen 0").fill("Förklaring", "Det gör ont.").press("Spara")
    assert listed(retire(admin, "Materiellt").follow("Provet (1)")) == ["Knuffen 3"]
