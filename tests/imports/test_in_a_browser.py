import re

from playwright.sync_api import expect

from tests.helpers.browser import PHONE, assert_accessible, overflow, scores, tap
from tests.helpers.server import ServerProcess
from tests.spreadsheets.files import SLOPE, swedish_excel

FIXED = SLOPE.replace("din granne", "din lillasyster")


def test_a_teacher_goes_from_the_first_start_to_playing_their_own_excel_file(
    settings, new_tablet, tmp_path
):
    file = tmp_path / "vintern.csv"
    headers = ["Titel", "Scenario", "Typ av våld", "Skriven av"]
    rows = [["Våra scenarier"], [], headers, ["Pulkan", SLOPE, "fysikst våld", "Åk 5"]]
    file.write_bytes(swedish_excel(rows))

    with ServerProcess(settings) as server:
        page = new_tablet(server.address)
        page.goto(re.search(r"http://\S+/admin/\S+", server.log.read_text())[0])
        page.get_by_label("E-postadress").fill("larare@example.org")
        page.get_by_label("Lösenord").fill("tolv blå älgar simmar")
        tap(page, "Spara och logga in")

        page.get_by_role("link", name="Importera").tap()
        page.get_by_label("Fil med scenarier").set_input_files(file)
        assert_accessible(page)
        tap(page, "Läs filen")
        expect(page.get_by_text("Kolumner som inte läses: D (Skriven av).")).to_be_visible()
        assert_accessible(page)
        page.get_by_label("”fysikst våld” betyder").select_option(label="Fysiskt")
        tap(page, "Kontrollera igen")
        page.set_viewport_size(PHONE)
        assert overflow(page)[0] == 0
        tap(page, "Importera")

        page.get_by_role("link", name="Pulkan").tap()
        page.locator("textarea[name=text]").fill(FIXED)
        page.get_by_role("button", name="Spara", exact=True).tap()
        expect(page.get_by_text("Sparat. Det gäller")).to_be_visible(timeout=30_000)
        expect(page.locator("[data-restored]")).to_be_hidden()
        page.get_by_role("link", name="Vintern").tap()
        tap(page, "Publicera")

        page.goto("/")
        page.get_by_label("Vintern").check()
        page.get_by_role("button", name="Starta match").tap()
        tap(page, "Dra scenario")
        expect(page.locator("[data-scenario]")).to_have_text(FIXED)
        tap(page, "Lyckades")
        page.get_by_label("Fysiskt").check()
        tap(page, "Svara")
        assert scores(page) == [3, 0]
