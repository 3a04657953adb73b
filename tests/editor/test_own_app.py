"""From a fresh site to an organisation's own, in Chromium."""

from contextlib import closing

from playwright.sync_api import expect

from app.accounts.admins import first_admin_link
from app.server import create_app
from tests.editor.pages import picture
from tests.helpers.admin import EMAIL, PASSWORD
from tests.helpers.browser import assert_accessible, scores, tap
from tests.helpers.command import command
from tests.helpers.server import serving
from tests.spreadsheets.files import xlsx

NAME, FOOT = "Modiga Lund", "Från elevhälsan i Lund"
CHARACTERS = {
    "Ugglan": "tan",
    "Räven": "orange",
    "Grodan": "green",
    "Valen": "navy",
    "Biet": "gold",
    "Älgen": "brown",
}
CHAT = "Någon lägger ut en elak bild på en klasskompis i gruppchatten."
LOCKER = "Vid skåpen knuffar två elever en yngre så att hon ramlar."
WORKBOOK = [
    ["Våra kort, höstterminen"],
    [],
    ["Rubrik", "Scenario", "Typ av våld", "Skriven av"],
    ["Chatten", f"  {CHAT} ", "DIGITALT; psykiskt våld", "Åk 5"],
    [],
    ["Skåpen", LOCKER, "fysikst", ""],
]


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).first.tap()
    page.wait_for_load_state()


def choose_file(page, label, name, content):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    page.get_by_label(label, exact=True).set_input_files(file)


def choose_password(page):
    password = page.get_by_label("Lösenord", exact=True)
    password.fill(PASSWORD)
    page.get_by_role("button", name="Visa det jag skriver").tap()
    expect(password).to_have_attribute("type", "text")
    tap(page, "Spara och logga in")


def make_it_their_own(page):
    follow(page, "Webbplatsen")
    page.get_by_label("Webbplatsens namn").fill(NAME)
    page.get_by_label("Rad i sidfoten").fill(FOOT)
    choose_file(page, "Logotyp", "logga.png", picture("purple", (900, 300)))
    tap(page, "Spara")
    assert_accessible(page)

    follow(page, "Spelets delar")
    for name, colour in CHARACTERS.items():
        follow(page, "Ny karaktär")
        page.get_by_label("Namn", exact=True).fill(name)
        choose_file(page, "Egen bild", "IMG_0001.jpg", picture(colour, kind="JPEG"))
        tap(page, "Spara")
    follow(page, "Ny våldstyp")
    page.get_by_label("Namn", exact=True).fill("Digitalt")
    page.get_by_label("Beskrivning", exact=True).fill("Att kränka någon på nätet.")
    choose_file(page, "Egen bild", "digitalt.webp", picture("teal", kind="WEBP"))
    tap(page, "Spara")

    follow(page, "Scenarioset")
    follow(page, "Importera från fil")
    choose_file(page, "Fil med scenarier", "Korten.xlsx", xlsx({"Blad1": WORKBOOK}))
    tap(page, "Läs filen")
    page.get_by_label("”fysikst” betyder").select_option(label="Fysiskt")
    tap(page, "Kontrollera igen")
    tap(page, "Importera")
    page.get_by_role("link", name="Ändra typ eller ämne för alla").tap()
    page.get_by_label("Våldstyp").select_option(label="Digitalt")
    page.get_by_role("button", name="Godta typen").tap()
    expect(page.get_by_text("1 scenario ändras")).to_be_visible()
    assert_accessible(page)
    tap(page, "Ja, ändra")
    tap(page, "Publicera")


def review(colleague):
    follow(colleague, "Korten")
    follow(colleague, "Granska")
    colleague.get_by_label("Granskat av").fill("kuratorn")
    assert_accessible(colleague)
    tap(colleague, "Alla på sidan är granskade")


def shown_picture(image):
    """Its address, once it has loaded."""
    image.evaluate("image => image.decode()")
    return image.get_attribute("src")


def play(page):
    """Returns the match's address and its pictures."""

    def picture_beside(label):
        card = page.locator(".choice", has=page.get_by_label(label, exact=True)).first
        return shown_picture(card.locator("img.uploaded"))

    page.goto("/")
    logo = shown_picture(page.get_by_role("link", name=NAME).locator("img.uploaded"))
    characters = {name: picture_beside(name) for name in CHARACTERS}
    assert len(set(characters.values())) == len(CHARACTERS)
    page.get_by_label("Korten").check()
    page.get_by_text("För spelledaren:").tap()
    expect(page.get_by_text("Granskat av kuratorn. Senast granskat")).to_be_visible()
    page.get_by_label("Valen").first.check()
    tap(page, "Starta match")
    expect(page.get_by_text("Valen").first).to_be_visible()
    assert shown_picture(page.locator("main img.uploaded").first) == characters["Valen"]
    tap(page, "Dra scenario")
    text = page.locator("[data-scenario]").inner_text()
    tap(page, "Lyckades")
    digital = picture_beside("Digitalt")
    for kind in ("Digitalt", {CHAT: "Psykiskt", LOCKER: "Fysiskt"}[text]):
        page.get_by_label(kind).check()
    tap(page, "Svara")
    assert scores(page) == [3, 0]
    assert page.title().endswith(NAME)
    expect(page.get_by_text(FOOT)).to_be_visible()
    return page.evaluate("location.pathname"), (logo, characters, digital)


def test_an_organisation_makes_the_app_its_own_and_moves_it_to_postgresql(
    new_tablet, address, database, settings, clock, new_site, postgres, tmp_path
):
    admin, colleague = new_tablet(address), new_tablet(address)
    admin.goto(first_admin_link(database, clock()))
    admin.get_by_label("E-postadress").fill(EMAIL)
    choose_password(admin)
    make_it_their_own(admin)
    follow(admin, "Administratörer")
    admin.get_by_label("E-postadress").fill("kurator@example.org")
    tap(admin, "Skapa inbjudan")
    link = admin.locator("code").inner_text()
    admin.reload()
    colleague.goto(link)
    choose_password(colleague)
    review(colleague)
    match, pictures = play(new_tablet(address))

    moved = new_site("postgresql")
    command(settings, "backup", tmp_path / "backup.sqlite3")
    command(moved, "restore", tmp_path / "backup.sqlite3")
    app = create_app(moved, clock)
    with closing(app.state.site.database), serving(app) as new_address:
        tablet = new_tablet(new_address)
        assert play(tablet)[1] == pictures
        tablet.goto(match)
        assert scores(tablet) == [3, 0]
        tap(tablet, "Nästa lags tur")
        assert tablet.title().endswith(NAME)
