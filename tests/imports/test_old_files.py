"""A file that is older than the set undoes nothing, and a drastic change needs a yes."""

import pytest

from app.library.revisions import current_revisions, save_revision, text_of
from tests.helpers.library import add_set, scenario
from tests.imports.pages import stored, tally, translations, upload
from tests.spreadsheets.files import CHOIR, SLOPE, xlsx

HEADERS = ["id", "scenario", "våldstyper", "ämnen"]
CORRECTED = f"{SLOPE} Sedan sparkar han snö på henne."
CHECK, YES = "Kontrollera igen", "Ja, det är meningen"


@pytest.fixture
def edit(database, clock):
    """Edits the set's only scenario, as a colleague would."""
    set_id = add_set(database, [scenario(text=SLOPE)], "Vintern")

    def edit(**changes):
        with database.write() as session:
            [(row, revision)] = current_revisions(session, set_id)
            save_revision(session, row, text_of(revision).changed(**changes), "kollega", clock())

    return edit


def test_an_old_file_adds_its_translation_and_leaves_the_correction(admin, database, edit):
    edit(text=CORRECTED, topics=("känsligt",))
    corrected = stored(database)
    upload(admin, [[*HEADERS, "scenario [so]"], ["s0", SLOPE, "fysiskt", "", "Qof."]])
    assert "så det nyare behålls: Rad 2 (Scenario, Ämnen)." in admin.text
    admin.press("Importera")
    assert stored(database) == corrected
    assert translations(database)[0]["so"].original == {"text": SLOPE}


@pytest.mark.parametrize("key", ["s0", ""])
def test_the_admin_may_choose_the_older_text(admin, database, edit, key):
    edit(text=CHOIR)
    upload(admin, [HEADERS, [key, SLOPE, "fysiskt", ""]], address="/admin/importera")
    assert tally(admin) == [0, 0, 1, 0]
    assert f"Scenario i setet, behålls {' '.join(CHOIR.split())}" in admin.text
    admin.tick("Använd filens äldre text").press(CHECK, "Importera")
    assert [each.text for each in stored(database)] == [SLOPE]


@pytest.mark.parametrize(
    ("row", "question"),
    [
        ([CORRECTED, "fysiskt", "vinter"], "sluta räknas som känsligt"),
        (["Arday ayaa riixa deriskaaga.", "fysiskt", "känsligt"], "en helt annan text"),
        ([SLOPE.replace("knät", "armen"), "fysiskt", "känsligt"], "ta bort en senare ändring"),
    ],
)
def test_a_drastic_change_waits_for_a_yes(admin, database, edit, row, question):
    edit(text=CORRECTED, topics=("känsligt",))
    before = stored(database)
    upload(admin, [HEADERS, ["s0", *row]]).press("Importera")
    assert question in admin.text
    assert "1 rad behöver ditt ja" in admin.text
    assert stored(database) == before
    admin.tick(YES).press("Importera")
    assert (stored(database)[0].text, *stored(database)[0].topics) == (row[0], row[2])


def test_a_yes_holds_only_for_what_the_admin_saw(admin, database, edit):
    upload(admin, [HEADERS, ["s0", CHOIR, "fysiskt", ""]]).tick(YES).press(CHECK)
    edit(text=CORRECTED)
    admin.reload().press("Importera")
    assert stored(database)[0].text == CORRECTED


def test_an_old_file_brings_back_no_replaced_translation(bring_in, database, edit):
    for text in ("Hore.", "Dambe.", "Hore."):
        bring_in([["id", "scenario [so]"], ["s0", text]])
    assert translations(database)[0]["so"].texts == {"text": "Dambe."}


def test_lost_letters_stop_the_import_and_say_how_to_save(admin, database, edit):
    table = [[*HEADERS, "scenario [ar]"], ["s0", SLOPE, "fysiskt", "", "?? ????? ????."]]
    assert tally(upload(admin, table)) == [0, 0, 0, 1]
    assert "Bokstäver gick förlorade när filen sparades: Rad 2." in admin.text
    assert "Importera" not in admin.buttons


def test_question_marks_that_are_meant_can_be_kept_and_then_pass(admin, bring_in, database):
    table = [HEADERS, ["a", "Någon skriver: va?nej du får inte vara med.", "verbalt", ""]]
    upload(admin, xlsx(table)).tick("Raden stämmer som den står här").press(CHECK, "Importera")
    assert bring_in(table) == {"Vintern": ["unchanged"]}


def test_a_toml_file_says_which_of_the_sets_details_it_replaces(admin, database):
    add_set(database, [scenario(text=SLOPE)], "Vintern", description="Kollegans ord.")
    text = f'description = "Äldre."\n[[scenarios]]\ntext = "{SLOPE}"\nrequired = ["physical"]'
    assert "description (Kollegans ord.)" in upload(admin, text.encode(), "vintern.toml").text


def test_a_cell_that_both_filled_in_since_the_export_waits_for_a_yes(admin, database, edit):
    edit(distract="Ropa att det är dags att gå in.")
    table = [[*HEADERS, "distraktion"], ["s0", SLOPE, "fysiskt", "", "Fråga vad klockan är."]]
    assert "ta bort en senare ändring" in upload(admin, table).press("Importera").text
    assert stored(database)[0].distract == "Ropa att det är dags att gå in."


def test_a_long_list_of_rows_ends_with_how_many_more_there_are(admin):
    rows = [[f"s{n}", f"V?nta {n}.", "fysiskt"] for n in range(50)]
    assert "Rad 20, Rad 21 och 30 till. Excels" in upload(admin, [HEADERS, *rows]).text


@pytest.mark.parametrize("whole", ["Hon skriver: tönt 😂", "Uczeń popycha na przerwie kolegę"])
def test_a_few_letters_that_the_set_has_and_the_file_has_lost_are_a_fault(
    admin, database, edit, whole
):
    edit(text=f"{SLOPE} {whole}")
    lost = f"{SLOPE} {whole} Nytt.".encode("cp1252", "replace").decode("cp1252")
    assert tally(upload(admin, [HEADERS, ["s0", lost, "fysiskt", ""]])) == [0, 0, 0, 1]
    assert "Bokstäver gick förlorade när filen sparades: Rad 2." in admin.text
    admin.tick("Raden stämmer som den står här").press(CHECK, "Importera")
    assert stored(database)[0].text == lost
