import pytest
from playwright.sync_api import expect

from tests.editor.pages import open_entry, open_scenario, open_set, picture, save_with_file, typed
from tests.helpers.admin import EMAIL, PASSWORD
from tests.helpers.browser import LANDSCAPE, PHONE, PORTRAIT, assert_accessible, overflow, tap


def tab_to(page, target):
    element = target.element_handle()
    for _press in range(80):
        if element.evaluate("element => element === document.activeElement"):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {target}")


def enter(page, role, name):
    tab_to(page, page.get_by_role(role, name=name, exact=True))
    with page.expect_navigation():
        page.keyboard.press("Enter")


def write(page, label, text):
    tab_to(page, page.get_by_label(label, exact=True))
    page.keyboard.type(text)


def tick(page, label):
    tab_to(page, page.get_by_label(label, exact=True))
    page.keyboard.press("Space")


def check(page):
    """By axe, and for sideways scrolling on a phone with text at 200%."""
    assert_accessible(page)
    size = page.viewport_size
    page.set_viewport_size(PHONE)
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    assert overflow(page)[0] == 0, page.url
    page.evaluate("document.documentElement.style.fontSize = ''")
    page.set_viewport_size(size)


def test_a_teacher_edits_by_keyboard_alone_on_pages_that_pass_axe(admin_tablet, admin):
    page = admin_tablet
    page.goto("/admin/set")
    check(page)
    enter(page, "link", "Nytt set")
    check(page)
    write(page, "Namn", "Bussen")
    enter(page, "button", "Skapa setet")

    enter(page, "link", "Nytt scenario")
    write(page, "Titel", "Platsen")
    write(page, "Scenario", "Någon tar en väska.")
    expect(page.locator("[data-scenario]")).to_have_text("Någon tar en väska.", timeout=30_000)
    expect(page.get_by_label("Scenario", exact=True)).to_be_focused()
    enter(page, "button", "Spara")
    check(page)  # with an error, since no type is ticked
    tick(page, "Materiellt")
    enter(page, "button", "Spara")

    open_scenario(admin, "Platsen", "Bussen").fill("Scenario", "Någon tar en jacka.").press("Spara")
    tick(page, "Verbalt")
    enter(page, "button", "Spara")
    expect(page.get_by_role("heading", name="Två versioner")).to_be_visible()
    check(page)
    enter(page, "button", "Spara")
    enter(page, "link", "Versioner")
    check(page)

    enter(page, "link", "Platsen")
    enter(page, "link", "Bussen")
    enter(page, "button", "Publicera")
    tick(page, "Markera Platsen")
    check(page)
    enter(page, "button", "Ta bort")
    enter(page, "button", "Ångra")
    admin.open("/").tick("Bussen").press("Starta match", "Dra scenario", "Lyckades")
    assert admin.scenario == "Någon tar en jacka."
    assert admin.tick("Verbalt", "Materiellt").press("Svara").scores == [3, 0]

    enter(page, "link", "Spelets delar")
    check(page)
    enter(page, "link", "Verbalt")
    check(page)
    enter(page, "link", "Ta ur bruk")
    check(page)


def test_leaving_unsaved_text_asks_first(admin_tablet, provet):
    page = admin_tablet
    page.goto(f"/admin/set/{provet}/nytt")
    page.get_by_label("Scenario", exact=True).fill("Halvfärdigt.")
    page.on("dialog", lambda dialog: dialog.dismiss())
    with page.expect_event("dialog"):
        page.get_by_role("link", name="Provet").click(no_wait_after=True)
    expect(page.get_by_label("Scenario", exact=True)).to_have_value("Halvfärdigt.")


def test_a_new_scenario_survives_a_failed_save_an_expired_login_and_back(
    admin_tablet, provet, clock
):
    page, form = admin_tablet, f"/admin/set/{provet}/nytt"
    page.on("dialog", lambda dialog: dialog.accept())
    text = page.get_by_label("Scenario", exact=True)
    page.goto(form)
    text.fill("Halvfärdigt.")
    tap(page, "Spara")  # refused, since no type is ticked
    page.go_back()
    expect(text).to_have_value("Halvfärdigt.")

    page.get_by_label("Fysiskt", exact=True).check()
    clock.advance(days=1)
    tap(page, "Spara")
    expect(page.get_by_role("heading", name="Logga in")).to_be_visible()
    page.go_back()
    page.get_by_label("E-postadress").fill(EMAIL)
    page.get_by_label("Lösenord").fill(PASSWORD)
    tap(page, "Logga in")
    expect(text).to_have_value("Halvfärdigt.")
    expect(page.get_by_label("Fysiskt", exact=True)).to_be_checked()

    tap(page, "Spara och skriv ett till")
    expect(page.get_by_text("Scenariot är sparat")).to_be_visible()
    expect(text).to_have_value("")

    text.fill("Ångrat.")
    expect(page.get_by_text("Här står det du skrev förut")).to_be_hidden()
    page.reload()
    page.get_by_role("link", name="Släng det").tap()
    expect(text).to_have_value("")


def test_a_late_preview_does_not_bring_back_a_discarded_draft(admin_tablet, provet):
    page = admin_tablet
    page.on("dialog", lambda dialog: dialog.accept())
    text = page.get_by_label("Scenario", exact=True)
    page.goto(f"/admin/set/{provet}/nytt")
    text.fill("Ångrat.")
    page.reload()
    discard = page.get_by_role("link", name="Släng det")
    discard.evaluate("link => link.addEventListener('click', event => event.preventDefault())")
    discard.tap()  # and the next page is slow to come
    text.evaluate("field => field.value = 'Sent.'")
    page.locator("main [data-background]").dispatch_event("input")
    expect(page.locator("[data-scenario]")).to_have_text("Sent.", timeout=30_000)
    page.reload()
    expect(text).to_have_value("")


def open_translation(admin):
    return admin.open(f"{open_scenario(admin).response.url.path}/oversattning/en")


@pytest.mark.parametrize(
    ("open_form", "label"),
    [
        (open_scenario, "Scenario"),
        (open_translation, "Scenario"),
        (lambda admin: open_set(admin).follow("Namn och uppgifter"), "Namn"),
        (lambda admin: open_entry(admin, "Verbalt"), "Namn"),
        (lambda admin: admin.open("/admin").follow("Webbplatsen"), "Webbplatsens namn"),
    ],
    ids=["scenario", "translation", "set", "type", "site"],
)
def test_a_draft_outlives_a_colleagues_save_and_does_not_overwrite_it(
    admin_tablet, admin, provet, open_form, label
):
    page, form = admin_tablet, open_form(admin).response.url.path
    page.on("dialog", lambda dialog: dialog.accept())
    field = page.get_by_label(label, exact=True)
    page.goto(form)
    field.fill("Min text")
    admin.fill(label, "Kollegans text").press("Spara")
    for _reload in range(2):
        page.reload()
        expect(field).to_have_value("Min text")
    tap(page, "Spara")
    expect(page.get_by_role("heading", name="Två versioner")).to_be_visible()
    assert typed(admin.open(form), label) == "Kollegans text"
    tap(page, "Spara")
    assert typed(admin.open(form), label) == "Min text"


def test_back_after_a_save_is_no_conflict_with_oneself(admin_tablet, admin):
    page = admin_tablet
    page.goto(open_entry(admin, "Verbalt").response.url.path)
    for name in ("Ord", "Elaka ord"):
        page.get_by_label("Namn", exact=True).fill(name)
        tap(page, "Spara")
        expect(page.get_by_role("link", name=name, exact=True)).to_be_visible()
        page.go_back()


def test_a_long_name_beside_a_wide_logo_takes_two_lines_at_most(admin_tablet, admin):
    name = "Föreningen Tryggare Skolor i Västmanland"
    admin.open("/admin").follow("Webbplatsen").fill("Webbplatsens namn", name)
    save_with_file(admin, picture(size=(1200, 450)))
    admin_tablet.goto("/")
    brand = admin_tablet.get_by_role("link", name=name)
    for size in (LANDSCAPE, PORTRAIT):
        admin_tablet.set_viewport_size(size)
        assert brand.bounding_box()["height"] < 60
