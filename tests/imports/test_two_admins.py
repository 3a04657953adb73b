"""Two admins who have the same preview open."""

import pytest

from tests.imports.pages import stored, tally, upload
from tests.spreadsheets.files import CHOIR, SKATES, SLOPE

CHECK = "Kontrollera igen"


@pytest.fixture
def admins(new_admin):
    """The file's first row lacks its text, and the second its types."""
    first = upload(new_admin(), [["scenario", "våldstyper"], ["", "fysiskt"], [SKATES, ""]])
    return first, new_admin("kollega@example.org").open(first.response.url)


def skip_second_row(admin):
    admin.page.select_one("[name=fate-0-3]")["checked"] = ""
    return admin


def test_each_keeps_what_the_other_mended_skipped_and_ticked(admins, database):
    first, second = admins
    skip_second_row(first).tick("Publicera direkt").press(CHECK)
    second.fill("Scenario", SLOPE).press(CHECK)
    assert tally(first.press(CHECK)) == [1, 0, 0, 0]
    assert first.field("Publicera direkt").has_attr("checked")
    first.press("Importera")
    assert [each.text for each in stored(database)] == [SLOPE]


@pytest.mark.parametrize(
    ("button", "kept"), [("Använd mitt", CHOIR), ("Behåll det sparade", SLOPE)]
)
def test_the_later_of_two_who_mend_one_cell_chooses(admins, database, button, kept):
    first, second = admins
    first.fill("Scenario", SLOPE).press(CHECK)
    assert skip_second_row(second).fill("Scenario", CHOIR).press(CHECK).status == 409
    assert [cell.text for cell in second.page.select(".versions dd")] == [SLOPE, CHOIR]
    second.press(button, "Importera")
    assert [each.text for each in stored(database)] == [kept]


def test_skipping_all_faulty_rows_spares_one_that_the_other_has_mended(admins):
    first, second = admins
    first.fill("Scenario", SLOPE).press(CHECK)
    assert tally(second.press("Hoppa över alla rader som har fel")) == [1, 0, 0, 0]


def test_a_mend_that_comes_after_the_import_is_handed_back(admins):
    first, second = admins
    skip_second_row(first).fill("Scenario", SLOPE).press(CHECK, "Importera")
    second.fill("Scenario", CHOIR).press(CHECK)
    assert (second.status, second.heading) == (409, "Filen är redan importerad")
    assert [quote.text for quote in second.page.select("blockquote")] == [CHOIR]
