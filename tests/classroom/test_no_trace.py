"""A left-out topic leaves no gap in a lesson, and no trace on a screen that may be mirrored."""

import re
from io import BytesIO

from openpyxl import load_workbook
from sqlmodel import update

from app.db.tables.library import ScenarioSet
from app.library.plans.plan import Step
from tests.classroom.teacher import Teacher, dealt, link_on, site_plans, ticked, unfolded_text
from tests.helpers.lesson import Class
from tests.helpers.library import add_set, scenario
from tests.helpers.plans import STEPS, add_plan, add_plan_set
from tests.helpers.visitor import words

PRACTICE = "Övning: Säg det högt"


def start(teacher, slug):
    page = teacher.device.open(f"/lektionsplaner/{slug}")
    return Class(page, teacher.new_visitor, "Starta lektionen med 5A")


def script(page):
    """Each step's title and minutes."""
    return [words(heading) for heading in page.page.select(".script h3")]


def test_a_shipped_lesson_keeps_its_length_and_has_practice_without_its_exercise(
    database, new_visitor
):
    teacher = Teacher(new_visitor)
    teacher.leave_out("hån", "ägodelar")
    changed = 0
    for offered in site_plans(database):
        plan = offered.plan
        if gone := [step for step in plan.steps if {"hån", "ägodelar"} & {*step.topics}]:
            page = teacher.device.open(f"/lektionsplaner/{offered.slug}")
            assert f"{plan.minutes} minuter" in words(page.page.select_one(".intro"))
            assert (PRACTICE in page.text, gone[0].title in page.text) == (True, False)
            changed += 1
    assert changed >= 6


def test_the_standard_practice_is_on_the_sheet_the_phone_and_the_slides(database, new_visitor):
    add_plan_set(database)
    add_plan(database)
    teacher = Teacher(new_visitor)
    lesson = start(teacher, "provplan")
    teacher.leave_out("rykten")
    substitute = new_visitor(link_on(lesson.look().follow("Blad till vikarien")))
    assert f"{PRACTICE} 10 min" in teacher.device.text
    remote = words(substitute.press("Nästa bild").page.select_one("#remote"))
    assert ("av 45 min" in remote, f"{PRACTICE} minut 5–15" in remote) == (True, True)
    in_english = substitute.open("/sprak/en").open(lesson.projector)
    assert "Åskådaren: försök igen." in in_english.text  # like the rest of the plan
    teacher.take_back("rykten")
    assert PRACTICE not in lesson.look().text


def test_the_minutes_of_any_other_step_go_to_play(database, new_visitor):
    add_plan_set(database)
    talk = Step(minutes=4, title="Om rykten", topics=("rykten",))
    add_plan(database, steps=(STEPS[0], talk, STEPS[1], STEPS[1], *STEPS[2:]))
    page = Teacher(new_visitor).leave_out("rykten").open("/lektionsplaner/provplan")
    assert script(page)[:3] == ["Regler 5 min", f"{PRACTICE} 10 min", "Spel 34 min"]


def test_no_gap_in_the_numbers_shows_which_plan_is_not_proposed(new_visitor):
    plans = Teacher(new_visitor).leave_out("grupptryck").page.select_one("#plans")
    titles = [words(label) for label in plans.select("label")]
    assert "På nätet" in titles
    assert not any(re.match(r"\d", title) for title in titles)


def test_a_plans_page_says_only_in_a_fold_that_the_class_has_left_it_out(database, new_visitor):
    add_plan_set(database)
    add_plan(database, topics=("rykten",))
    page = Teacher(new_visitor).leave_out("rykten").open("/lektionsplaner/provplan")
    assert "föreslås inte för 5A" in page.text
    assert not re.search("föreslås inte|klassens val|bortval", unfolded_text(page))


def test_the_figures_and_the_spreadsheet_word_nothing_left_out(teacher, new_visitor):
    teacher.leave_out("rast")
    lesson = teacher.lesson()
    (text,) = dealt(lesson.join(), 1)
    substitute = new_visitor(link_on(lesson.look().follow("Blad till vikarien")))

    def worded():
        content = substitute.open(f"{lesson.overview}/samtal.xlsx").response.content
        cells = [
            c for sheet in load_workbook(BytesIO(content)) for row in sheet.values for c in row
        ]
        return text in substitute.open(f"{lesson.overview}/underlag").text, text in cells

    assert worded() == (True, True)
    teacher.leave_out("buss")
    assert worded() == (False, False)
    teacher.take_back("buss")
    assert worded() == (True, True)


def test_two_classes_look_the_same_though_one_leaves_out_a_topic(database, new_visitor):
    """The lesson has nothing on that topic, so any difference could only tell of the choice."""
    add_plan_set(database)
    add_plan(database)

    def screens(*topics):
        teacher = Teacher(new_visitor, "5A", "Det här är min egen enhet")
        teacher.leave_out(*topics)
        lesson = start(teacher, "provplan")
        table = lesson.join()
        dealt(table, 1)
        substitute = new_visitor(link_on(lesson.look().follow("Blad till vikarien")))
        ours = [f"{lesson.overview}{end}" for end in ("", "/vikarie", "/underlag", "/bord/1")]
        shows = [lesson.projector, f"{lesson.projector}/samtal"]
        public = ["/", "/lektion", "/lektionsplaner", "/lektionsplaner/provplan", "/brev-hem"]
        own = [teacher.address, f"{teacher.address}/sammanfattning"]
        seen = [unfolded_text(teacher.device.open(page)) for page in (*ours, *shows, *public, *own)]
        seen += [substitute.open(page).text for page in (lesson.overview, *shows)]
        seen += [
            table.text,
            unfolded_text(teacher.device.open(public[3]).press("Gör en egen kopia")),
        ]
        code = r"\s*".join(lesson.code)
        return [re.sub(rf"{code}|\b(\w{{4}} +){{3}}|/\S+", "", text).split() for text in seen]

    assert screens("våld hemma") == screens()


def test_a_topic_that_only_a_plan_has_can_be_left_out(database, new_visitor):
    add_plan_set(database)
    add_plan(database)
    with database.write() as session:
        session.exec(update(ScenarioSet).values(published=False))
    add_set(database, [scenario(7)], "Annat")
    page = Teacher(new_visitor).leave_out("rykten", "grupptryck")
    assert ticked(page) == {"rykten", "grupptryck"}
