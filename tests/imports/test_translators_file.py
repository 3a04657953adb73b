"""The file that goes out to a translator and comes back."""

from io import BytesIO
from zipfile import ZipFile

import pytest

from app.library.revisions import current_revisions, save_revision
from app.library.translations import read_terms
from app.spreadsheets.sheet import MAX_BYTES
from tests.helpers.library import add_set, scenario, translate
from tests.imports.pages import compared, stored, table_of, tally, translations, upload
from tests.spreadsheets.files import delimited, xlsx

FIRST = scenario(1, direct_then="Hen skrattar. Vad gör ni?", place="canteen")
MARK = "att kontrollera"


@pytest.fixture
def set_id(database):
    return add_set(database, [FIRST, scenario(2)], "Vintern")


def download(admin, set_id, language="somaliska", link="Exportera för översättning"):
    admin.open(f"/admin/set/{set_id}/oversattningar?language={language}").follow(link)
    return table_of(admin.response.content)


def send(admin, rows):
    return upload(admin, xlsx([list(rows[0]), *(list(row.values()) for row in rows)]), "klar.xlsx")


def reword(database, set_id, clock, **changes):
    with database.write() as session:
        row = current_revisions(session, set_id)[0][0]
        save_revision(session, row, FIRST.changed(**changes), "kollega", clock())
    return FIRST.changed(**changes)


@pytest.mark.database("sqlite", "postgresql")
@pytest.mark.parametrize("link", ["Exportera för översättning", "Som CSV"])
def test_a_new_language_gets_the_original_empty_cells_and_the_terms(admin, database, set_id, link):
    rows = download(admin, set_id, link=link)
    assert (rows[0]["scenario"], rows[0]["scenario [so]"]) == (FIRST.text, "")
    assert "Det finns inga" not in upload(admin, admin.response.content, "tom.xlsx").text
    assert tally(admin) == [0, 0, 2, 0]

    rows[0] |= {"scenario [so]": "Qof.", "direkt aktion, och sedan [so]": "Maxaad?"}
    next(row for row in rows if row["scenario"] == "Fysiskt")["scenario [so]"] = "Jir"
    assert tally(send(admin, rows)) == [0, 2, 1, 0]
    admin.press("Importera")
    somali = translations(database)[0]["so"]
    assert (somali.texts, somali.fits(FIRST)) == ({"text": "Qof.", "direct_then": "Maxaad?"}, True)
    with database.read() as session:
        assert read_terms(session)["so"] == {"Fysiskt": "Jir"}


def test_what_is_typed_over_the_original_changes_none(admin, database, set_id):
    rows, before = download(admin, set_id), stored(database)
    rows[0] |= {"scenario": "Qof.", "titel": "Riix"}
    assert "ändrar inga original, så setets text behålls: Rad 2." in send(admin, rows).text
    admin.press("Importera")
    assert stored(database) == before


def test_an_outdated_translation_keeps_its_text_until_its_mark_is_cleared(
    admin, database, set_id, clock
):
    translate(database, set_id, so={"title": "Riix", "text": "Qof."})
    reworded = reword(database, set_id, clock, title="Sparken")
    rows = download(admin, set_id)
    assert (rows[0]["titel [so]"], rows[0]["scenario [so]"], rows[1][MARK]) == ("Riix", "Qof.", "")
    assert rows[0][MARK].startswith("Originalet har ändrats: titel.")
    assert tally(send(admin, rows)) == [0, 0, 2, 0]
    rows[0][MARK] = ""
    send(admin, rows).press("Importera")
    assert translations(database)[0]["so"].fits(reworded)


def test_a_translation_is_made_from_the_wording_in_its_file(admin, database, set_id, clock):
    rows = download(admin, set_id)
    reworded = reword(database, set_id, clock, text="Någon sparkar en elev.")
    rows[0]["scenario [so]"] = "Qof."
    send(admin, rows).press("Importera")
    somali = translations(database)[0]["so"]
    assert (somali.fits(FIRST), somali.fits(reworded)) == (True, False)


def test_an_empty_cell_erases_no_translation(bring_in, database, set_id):
    translate(database, set_id, so={"title": "Riix", "text": "Qof."})
    bring_in([["id", "titel [so]", "scenario [so]"], ["s0", "", "Arday."]])
    assert translations(database)[0]["so"].texts == {"title": "Riix", "text": "Arday."}


@pytest.mark.parametrize(
    ("header", "code"),
    [("so", "so"), ("Somaliska", "so"), ("ua", "uk"), ("farsi", "fa"), ("dari", "prs")],
)
def test_an_id_and_a_translation_are_enough(bring_in, database, set_id, header, code):
    translate(database, set_id, prs={"text": "Hore."})
    table = [["id", f"scenario [{header}]"], ["s0", "Qof."], ["s1", "Laba."]]
    assert bring_in(table, "från Amina.csv") == {"Vintern": ["changed"] * 2}
    assert [each[code].texts["text"] for each in translations(database)] == ["Qof.", "Laba."]


def test_an_id_that_the_set_lacks_is_a_fault(database, set_id):
    opened, diffs = compared(database, [["id", "scenario [so]"], ["s0", "Qof."], ["s9", "Laba."]])
    [fault] = opened.faults(diffs)
    assert fault.startswith("Rad 3: Setet har inget sådant scenario att översätta.")


@pytest.mark.parametrize("extension", ["csv", "toml"])
def test_only_a_models_translation_is_labelled_so(admin, bring_in, database, extension):
    set_id = add_set(database, [FIRST], "Vintern", model_written=True)
    translate(database, set_id, en={"text": "A push."}, de={"text": "Ein Stoss."})
    content = admin.http.get(f"/admin/set/{set_id}/exportera/{extension}").content
    bring_in([["id", "scenario [so]"], ["s0", "Qof."]])
    bring_in(content.replace(b"A push.", b"A shove."), f"vintern.{extension}")
    content = admin.http.get(f"/admin/set/{set_id}/exportera/{extension}").content
    bring_in(content, f"vintern.{extension}", name="Annan")
    for name in ("Vintern", "Annan"):
        labels = {code: t.model_written for code, t in translations(database, name)[0].items()}
        assert labels == {"de": True, "en": False, "so": False}


def test_a_set_that_is_too_large_for_one_file_comes_as_several_that_import(
    admin, bring_in, database
):
    headers = ["id", "scenario", "våldstyper", "scenario [ar]"]
    for half in "ab":
        rows = [[f"{half}{n}", f"Knuff {half}{n}.", "fysiskt", "د" * 1000] for n in range(1400)]
        bring_in(delimited([headers, *rows]).encode(), name="Stort")
    set_id = admin.open("/admin/set").follow("Stort").response.url.path.split("/")[-1]
    packed = admin.http.get(f"/admin/set/{set_id}/exportera/csv").content
    assert "Packa upp zip-filen" in upload(admin, packed, "stort.zip").text
    with ZipFile(BytesIO(packed)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    assert list(parts) == ["stort-1-av-2.csv", "stort-2-av-2.csv"]
    assert sum(map(len, parts.values())) > MAX_BYTES
    for name, part in parts.items():
        assert list(bring_in(part, name.replace("stort", "nytt"))) == ["Nytt"]
    assert stored(database, "Nytt") == stored(database, "Stort")


def test_a_translation_of_an_older_wording_needs_a_yes_to_replace_a_current_one(
    admin, database, set_id, clock
):
    rows = download(admin, set_id)
    reword(database, set_id, clock, text="Någon sparkar en elev.")
    translate(database, set_id, so={"text": "Haraati."})
    rows[0]["scenario [so]"] = "Qof."
    assert "översättningen skulle döljas" in send(admin, rows).press("Importera").text
    assert translations(database)[0]["so"].texts == {"text": "Haraati."}


@pytest.mark.parametrize("original", [FIRST.text, "Fysiskt"])
def test_the_second_of_two_translators_needs_a_yes_to_replace_the_first(admin, set_id, original):
    def filled(text):
        [row] = [row for row in empty if row["scenario"] == original]
        return [empty[1], row | {"scenario [so]": text}]

    empty = download(admin, set_id)
    send(admin, filled("Qof ayaa riixa arday.")).press("Importera")
    assert "någon annan redan har skrivit" in send(admin, filled("Ilmo baa la tuuray.")).text
    admin.press("Importera")
    assert "Qof ayaa riixa arday." in [row["scenario [so]"] for row in download(admin, set_id)]
    assert send(admin, filled("Qof ayaa riixay arday.")).press("Importera").heading == "Vintern"


def test_a_models_translations_are_replaced_without_a_yes(admin, database, set_id):
    translate(database, set_id, ar={"text": "شخص يدفع تلميذا."})
    rows = [row | {"scenario [ar]": "نص جديد"} for row in download(admin, set_id, "ar")]
    assert send(admin, rows).press("Importera").heading == "Vintern"


def test_only_the_translations_that_the_file_hides_are_named(admin, database, set_id, clock):
    rows = download(admin, set_id)
    translate(database, set_id, en={"text": "A push."})
    reword(database, set_id, clock, text="Någon sparkar en elev.")
    rows[0]["scenario [so]"] = "Qof."
    assert "har bekräftat dem: Rad 2 (somaliska)." in send(admin, rows).text
