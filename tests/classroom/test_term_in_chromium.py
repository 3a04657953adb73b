import re
from collections import Counter

from playwright.sync_api import expect

from tests.classroom.teacher import scenarios_in, site_plans
from tests.helpers.board import taps_for_best_move
from tests.helpers.browser import assert_accessible, overflow, tap

POLL = {"timeout": 30_000}
PROJECTOR = {"width": 1920, "height": 1080}


def printed_pages(page):
    return len(re.findall(rb"/Type\s*/Page\b", page.pdf(prefer_css_page_size=True)))


def start(page, button):
    page.get_by_role("button", name=button, exact=True).tap()
    page.wait_for_url("**/lektion/**")


def draw_on_the_board(table):
    while not table.locator("[data-scenario]").count():
        seen = table.locator("[name=seen]").first.get_attribute("value")
        taps = taps_for_best_move(table.locator("[data-prompts]").get_attribute("data-prompts"))
        for button in [f"button[value='{value}']" for value in taps] or [".hand-over"]:
            table.locator(button).first.tap()
        expect(table.locator("[name=seen]").first).not_to_have_value(seen)


def play_one_scenario(table, code, way):
    table.goto(f"/ga-med?kod={code}")
    table.get_by_role("button", name="Gå med").tap()
    table.get_by_label(way).tap()
    table.get_by_role("button", name="Starta match").tap()
    table.wait_for_url("**/match/*")
    if way == "På skärmen":
        draw_on_the_board(table)
    else:
        tap(table, "Dra scenario")
    text = table.locator("[data-scenario]").inner_text()
    tap(table, "Lyckades")
    table.get_by_label("Verbalt").tap()
    tap(table, "Svara")
    return text


def code_on(page):
    return page.locator("[data-lesson-code]").get_attribute("data-lesson-code")


def press_until(page, key, text):
    expect(page.locator("[data-stepper]")).to_be_visible()
    for _press in range(2 * page.locator(".slide").count()):
        if page.locator(".slide:not([hidden])").get_by_text(text).count():
            return
        page.keyboard.press(key)
    raise AssertionError(f"no slide says {text!r}")


def test_a_teacher_and_a_substitute_take_a_class_through_three_plans(
    address, new_tablet, database, clock
):
    plans = [each.plan for each in site_plans(database) if each.plan.substitute][:3]
    first, second, third = (scenarios_in(plan, database) for plan in plans)
    teacher = new_tablet(address)
    teacher.goto("/klass")
    teacher.get_by_label("Klassens namn").fill("5A")
    teacher.get_by_role("button", name="Skapa klass").tap()
    link = teacher.locator("[data-private-link]").get_attribute("data-private-link")
    assert_accessible(teacher)

    start(teacher, "Starta lektionen")
    ways = ("Med spelet på bordet", "På skärmen", "Spela utan kort", "Med spelet på bordet")
    tables = [new_tablet(address) for _way in ways]
    met = {play_one_scenario(t, code_on(teacher), way) for t, way in zip(tables, ways, strict=True)}
    assert met == {first[0].text}
    projector = new_tablet(address, PROJECTOR)
    projector.goto(teacher.get_by_role("link", name="Visa på projektorn").get_attribute("href"))
    press_until(projector, "ArrowRight", "4 bord är med.")
    expect(teacher.locator("[data-table='2']")).to_contain_text("På skärmen", **POLL)
    tap(teacher, "Avsluta lektionen")
    teacher.get_by_role("link", name="Prata om lektionen").tap()
    expect(projector.get_by_role("heading", name="Vad mötte vi?")).to_be_visible(**POLL)
    press_until(projector, "PageDown", "4 av 4 bord mötte det.")
    assert overflow(projector) == (0, 0)
    assert_accessible(projector)
    press_until(projector, "PageDown", "116 111")

    clock.advance(days=7)
    teacher = new_tablet(address)
    teacher.goto(link)
    teacher.wait_for_url("**/klass/*")  # the key has left the address bar
    class_page = teacher.url
    start(teacher, "Starta lektionen")
    assert play_one_scenario(tables[0], code_on(teacher), ways[2]) == second[0].text
    teacher.goto(class_page)
    teacher.get_by_role("radio", name=plans[2].title).check()
    teacher.get_by_text("Andra sätt att starta", exact=True).tap()
    start(teacher, "Förbered åt en vikarie")
    assert printed_pages(teacher) <= 3

    clock.advance(days=7)
    substitute = new_tablet(address, PROJECTOR)
    substitute.goto(teacher.locator("[data-private-link]").get_attribute("data-private-link"))
    tap(substitute, "Inga surfplattor? Använd bara projektorn")
    substitute.get_by_role("link", name="Starta bildspelet").tap()
    press_until(substitute, "ArrowRight", third[0].text)
    assert_accessible(substitute)
    with substitute.expect_response(substitute.url.partition("#")[0]):
        substitute.get_by_role("button", name="Byt scenario").tap()
    expect(substitute.locator("[data-scenario]:visible")).to_have_text(third[1].text)
    for scenario in third[1:3]:
        with substitute.expect_response(substitute.url.partition("#")[0]):
            press_until(substitute, "ArrowRight", scenario.question)

    teacher.goto(link)  # the device has forgotten it during the week
    teacher.wait_for_url("**/klass/*")
    teacher.goto(f"{class_page}/sammanfattning")
    expect(teacher.locator("#totals")).to_contain_text(
        re.compile("3 lektioner.* 4 påhittade", re.S)
    )
    expect(teacher.locator("#lessons li")).to_contain_text(
        ["4 bord, 1 scenario", "1 bord, 1 scenario", "helklass, 2 scenarier"]
    )
    played = [first[0], second[0], *third[1:3]]
    types = Counter(key for scenario in played for key in scenario.required)
    assert sorted(map(int, teacher.locator("#types b").all_inner_texts())) == sorted(types.values())
    assert set(teacher.locator("#questions li").all_inner_texts()) == {s.question for s in played}
    expect(teacher.locator("#strategies")).to_contain_text("5 ingripanden")
    assert printed_pages(teacher) == 1
    assert_accessible(teacher)


def test_each_plan_prints_on_two_pages(tablet, database):
    for plan in site_plans(database):
        tablet.goto(f"/lektionsplaner/{plan.slug}")
        assert (plan.slug, printed_pages(tablet)) == (plan.slug, 2)
    assert_accessible(tablet)
