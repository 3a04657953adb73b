"""A teacher makes a lesson her own and holds it, and an admin mends a plan."""

import pytest
from playwright.sync_api import expect

from app.library.plans.plan import Slide, Step
from app.library.playable_sets import offered_sets
from tests.classroom.teacher import Teacher, dealt, site_plans
from tests.helpers.browser import PHONE, assert_accessible, overflow, slide_heading, tap
from tests.helpers.lesson import Class
from tests.helpers.library import add_set, scenario
from tests.helpers.plans import add_plan

PROJECTOR = {"width": 1920, "height": 1080}
POLL = {"timeout": 30_000}
STORY = "Någon gömmer en elevs skor efter idrotten, för tredje gången."


def go(page, role, name, place=0):
    """Tap what leads to another page."""
    with page.expect_navigation():
        page.get_by_role(role, name=name).nth(place).tap()


def unfold(page, summary):
    fold = page.locator("details").filter(has=page.locator("summary", has_text=summary)).first
    if fold.get_attribute("open") is None:
        fold.locator("summary").first.tap()


def link_on(page):
    return page.locator("[data-private-link]").get_attribute("data-private-link")


def titles(editor):
    return editor.locator("#scenarios > ol h3").all_inner_texts()


def assert_editor_accessible(editor):
    editor.evaluate("scrollTo(0, 1e6)")  # where the bar with "Spara" covers no row
    assert_accessible(editor)


def write_own(page):
    go(page, "button", "Skriv ett eget scenario")
    page.get_by_label("Titel").fill("Skorna")
    page.get_by_label("Scenario", exact=True).fill(STORY)
    page.get_by_label("Materiellt").first.tap()


def draw_at_a_new_table(table, overview):
    code = overview.locator("[data-lesson-code]").get_attribute("data-lesson-code")
    table.goto(f"/ga-med?kod={code}")
    go(table, "button", "Gå med")
    table.get_by_role("button", name="Starta match").tap()
    table.wait_for_url("**/match/*")
    tap(table, "Dra scenario")
    return table.locator("[data-scenario]").inner_text()


def test_a_teacher_makes_a_lesson_her_own_holds_it_and_gives_it_away(address, new_tablet, clock):
    teacher = new_tablet(address)
    teacher.goto("/lektion")
    expect(teacher.get_by_role("button", name="Starta en lektion")).to_be_in_viewport()
    assert_accessible(teacher)
    go(teacher, "link", "Årskurs 7–9")
    first = teacher.locator("section:has(> h2:text('Årskurs 7–9')) a").first
    expect(first).to_be_in_viewport()
    go(teacher, "link", first.inner_text())
    go(teacher, "button", "Gör en egen kopia")

    teacher.get_by_label("Planens namn").fill("Åttans lektion")
    teacher.get_by_label("Minuter i allt").fill("60")
    before = titles(teacher)
    for title in before[:2]:
        go(teacher, "button", f"Byt {title}")
        go(teacher, "button", "Välj ", place=3)
    swapped = titles(teacher)
    assert swapped[2:] == before[2:]
    assert not set(swapped[:2]) & set(before)
    write_own(teacher)
    teacher.get_by_label("Klassens namn").fill("8B")
    assert_accessible(teacher)
    go(teacher, "button", "Spara scenariot")
    assert_editor_accessible(teacher)
    go(teacher, "button", "Spara")
    expect(teacher.locator(".intro")).to_contain_text("8B · Årskurs 7–9 · 60 minuter")
    assert_accessible(teacher)
    plan_page = teacher.url

    go(teacher, "button", "Starta lektionen med 8B")
    phone, projector = new_tablet(address, PHONE), new_tablet(address, PROJECTOR)
    unfold(teacher, "Dela")
    phone.goto(link_on(teacher))
    projector.goto(teacher.get_by_role("link", name="Visa på projektorn").get_attribute("href"))
    expect(phone.locator("#remote")).to_contain_text("60 min")
    slide, on_phone = slide_heading(projector), phone.locator("#current-slide")
    while (shown := on_phone.inner_text()) != "Borden spelar":
        tap(phone, "Nästa bild")
        expect(on_phone).not_to_have_text(shown)
    expect(slide).to_contain_text("Gå med", **POLL)
    tables = [new_tablet(address) for _table in range(3)]
    assert [draw_at_a_new_table(table, teacher) for table in tables] == [STORY] * 3
    tables[2].get_by_role("button", name="Kalla på spelledaren").tap()
    expect(phone.get_by_role("link", name="Bord 3 kallar")).to_be_in_viewport(**POLL)
    assert overflow(phone)[0] == 0
    tap(phone, "Avsluta spelet")
    expect(slide).to_contain_text("Tack för att", **POLL)
    tap(phone, "Nästa bild")
    expect(slide).to_have_text("Vad mötte vi?", **POLL)
    number = projector.locator("[data-slide-number]").inner_text().replace("/", "av")
    expect(phone.locator("#remote")).to_contain_text(f"bild {number}")
    # The end reloads a table's page, which would interrupt its way into the next lesson.
    expect(tables[0].get_by_text("Tiden är slut. Gör klart")).to_be_visible(**POLL)
    phone.close()
    projector.close()

    go(teacher, "link", "8B")
    class_link = link_on(teacher)
    clock.advance(days=7)
    teacher = new_tablet(address)
    teacher.goto(class_link)
    expect(teacher.locator("#plans h3").last).to_have_text("Årskurs 7–9")
    teacher.get_by_role("radio", name="Könsnormer").tap()
    unfold(teacher, "Egna scenarier")
    teacher.get_by_label("Skorna").tap()
    go(teacher, "button", "Starta lektionen")
    expect(teacher.get_by_text("Åttans lektion")).to_have_count(0)
    assert draw_at_a_new_table(tables[0], teacher) == STORY

    teacher.goto(plan_page)
    unfold(teacher, "Dela")
    go(teacher, "link", "Ge en kollega en kopia")
    go(teacher, "button", "Skapa en länk")
    colleague = new_tablet(address, PHONE)
    teacher.context.grant_permissions(["clipboard-read", "clipboard-write"])
    teacher.get_by_role("button", name="Kopiera länken").tap()
    expect(teacher.get_by_role("button", name="Kopierad")).to_be_visible()
    colleague.goto(teacher.evaluate("navigator.clipboard.readText()"))
    assert_accessible(colleague)
    go(colleague, "button", "Gör en egen kopia")
    assert titles(colleague) == swapped
    expect(colleague.get_by_label("Minuter i allt")).to_have_value("60")
    assert overflow(colleague)[0] == 0


def test_an_admin_replaces_every_built_in_set_and_mends_a_plan(
    admin_tablet, admin, database, new_visitor
):
    plans = site_plans(database)
    for offered in offered_sets(database):
        admin.open(f"/admin/set/{offered.details.id}").press("Arkivera setet")
    add_set(database, [scenario(1), scenario(2)], "Våra")
    assert new_visitor("/lektionsplaner").text.count("Saknar scenarier") == len(plans)

    page = admin_tablet
    page.goto("/admin/set")
    go(page, "link", f"Planer ({len(plans)} att laga)")
    assert_accessible(page)
    go(page, "link", plans[0].plan.title)
    assert_editor_accessible(page)
    go(page, "button", "Byt ")
    go(page, "button", "Välj Knuffen 2")
    go(page, "button", "Ta bort dem som inte finns längre")
    go(page, "button", "Spara")
    go(page, "link", plans[1].plan.title)
    unfold(page, "Spela ett helt set")
    page.get_by_label("Scenarioset").select_option(label="Våra")
    go(page, "button", "Spara")
    expect(page.get_by_role("link", name=f"Planer ({len(plans) - 2} att laga)")).to_be_visible()

    lessons = [
        Class(new_visitor(f"/lektionsplaner/{each.slug}"), new_visitor, "Starta lektionen")
        for each in plans[:2]
    ]
    assert dealt(lessons[0].join(), 1) == [scenario(2).text]
    assert set(dealt(lessons[1].join(), 2)) == {scenario(1).text, scenario(2).text}


def test_what_is_typed_for_a_lesson_survives_changing_its_scenarios(tablet, new_visitor, set_id):
    tablet.goto(Teacher(new_visitor).link)
    tablet.goto("/scenarier/provet")
    for number in (1, 2, 3):
        with tablet.expect_response("**/valda-scenarier"):
            tablet.get_by_label(f"Välj Knuffen {number}").tap()
    go(tablet, "button", "Ordna och använd")
    go(tablet, "link", "Använd i en lektion")
    unfold(tablet, "Egna scenarier")
    write_own(tablet)
    go(tablet, "button", "Spara scenariot")
    unfold(tablet, "Välj bort ämnen")
    tablet.get_by_label("rykten").tap()
    unfold(tablet, "längd och namn")
    tablet.get_by_label("Lektionens namn").fill("Måndag")

    go(tablet, "link", "Ändra urvalet")
    with tablet.expect_response("**/ordning"):
        tablet.get_by_role("button", name="Ta bort").last.tap()
    expect(tablet.locator(".chosen li")).to_have_count(2)
    go(tablet, "link", "Använd i en lektion")
    expect(tablet.get_by_label("Lektionens namn")).to_have_value("Måndag")
    expect(tablet.get_by_label("rykten")).to_be_checked()
    expect(tablet.get_by_label("Skorna")).to_be_checked()
    expect(tablet.locator("#for-class")).to_have_text("Med 5A")


def test_an_exercise_is_read_whole_on_screen_and_on_paper(tablet, database, set_id):
    line = "Berättaren: ”Ingen lyssnar.”"
    slide = Slide(heading="I kön", points=("Säg ifrån.", line))
    exercise = Step(kind="practice", minutes=5, title="Övning", slides=(slide,))
    add_plan(database, steps=(exercise, Step(kind="play", minutes=20, title="Spel")))

    def assert_shown():
        for media in ("print", "screen"):
            tablet.emulate_media(media=media)
            expect(tablet.get_by_text(line)).to_be_visible()

    tablet.goto("/lektionsplaner/provplan")
    assert_shown()
    unfold(tablet, "Andra sätt att starta")
    go(tablet, "button", "Förbered åt en vikarie")
    assert_shown()


def kept_in_the_tab(page):
    return page.evaluate("JSON.stringify(sessionStorage)")


def test_a_saved_own_scenario_leaves_no_draft(tablet, new_visitor):
    tablet.goto(Teacher(new_visitor).link)
    unfold(tablet, "Egna scenarier")
    write_own(tablet)
    assert STORY in kept_in_the_tab(tablet)
    go(tablet, "button", "Spara scenariot")
    assert STORY not in kept_in_the_tab(tablet)


@pytest.mark.parametrize("ending", ["Radera scenariot", "Radera klassen", "Glöm på den här"])
def test_erasing_or_forgetting_takes_an_unsaved_draft_along(tablet, new_visitor, ending):
    tablet.goto(Teacher(new_visitor).link)
    unfold(tablet, "Egna scenarier")
    write_own(tablet)
    go(tablet, "button", "Spara scenariot")
    go(tablet, "button", "Ändra Skorna")
    tablet.get_by_label("Titel").fill("Skorna igen")
    if ending == "Radera klassen":
        go(tablet, "link", "Tillbaka")
    go(tablet, "link", ending)
    assert STORY in kept_in_the_tab(tablet)
    go(tablet, "button", "Ja, ")
    assert STORY not in kept_in_the_tab(tablet)
