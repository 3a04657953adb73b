import pytest

from app.imports.uploads import KEPT_FOR
from app.spreadsheets.sheet import MAX_BYTES
from tests.helpers.library import add_set, scenario
from tests.imports.pages import stored, tally, upload
from tests.spreadsheets.files import TABLE, scenarios


def test_a_file_that_cannot_be_read_is_refused_beside_the_field(admin):
    for content, cause in [
        (b"%PDF-1.7", "inte ett kalkylark"),
        (b"a" * (MAX_BYTES + 1), "större än 5 MB"),
        (b"a" * MAX_BYTES * 2, "större än 5 MB"),
    ]:
        assert upload(admin, content).status == 400
        assert cause in admin.page.select_one("#file-error").text
    assert "Välj en fil först." in admin.press("Läs filen").text
    assert "Påbörjade importer" not in admin.text


def test_a_file_may_be_imported_into_a_chosen_set(admin, database):
    set_id = add_set(database, [scenario()])
    upload(admin, TABLE, address=f"/admin/importera?set={set_id}")
    assert tally(admin) == [3, 0, 1, 0]
    assert admin.press("Importera").response.url.path == f"/admin/set/{set_id}"
    assert len(stored(database, "Provet")) == 4


def test_an_unfinished_import_waits_until_it_is_cancelled(admin):
    preview = upload(admin, TABLE).response.url
    admin.open("/admin/importera").follow("Fortsätt med vintern.csv")
    assert admin.response.url == preview
    assert "Påbörjade importer" not in admin.press("Avbryt importen").text
    assert admin.open(preview).heading == "Den här importen finns inte kvar"


def test_an_import_that_nobody_finishes_is_forgotten(new_admin, clock):
    preview = upload(new_admin(), TABLE).response.url
    clock.now += KEPT_FOR * 2
    assert upload(new_admin(), TABLE).open(preview).status == 404


def test_the_template_is_a_download_that_can_be_imported(admin):
    response = admin.open("/admin/importera").follow("Mall för Excel").response
    assert response.headers["content-disposition"] == 'attachment; filename="scenarier.xlsx"'
    assert tally(upload(admin, response.content, "scenarier.xlsx")) == [1, 0, 0, 0]


@pytest.mark.parametrize("extension", ["xlsx", "csv", "toml"])
def test_a_set_is_exported_under_a_plain_file_name(admin, database, extension):
    set_id = add_set(database, [scenario()], 'Åk "5"')
    response = admin.http.get(f"/admin/set/{set_id}/exportera/{extension}")
    assert response.headers["content-disposition"] == f'attachment; filename="ak-5.{extension}"'
    assert scenarios(response.content, f"fil.{extension}") == [("s0", scenario())]


def test_there_is_no_download_of_an_unknown_set_or_kind(admin):
    for path in ["set/9999/exportera/csv", "set/1/exportera/pdf", "mall/pdf"]:
        assert admin.open(f"/admin/{path}").status == 404
