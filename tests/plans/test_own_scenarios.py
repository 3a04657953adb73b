"""A class's own scenarios. A pupil's story may be true."""

import pytest
from sqlmodel import select

from app.db.tables.base import Base
from app.db.tables.library import Topic
from tests.classroom.teacher import Teacher, dealt, link_on, ticked
from tests.helpers.lesson import Class
from tests.helpers.library import scenario
from tests.helpers.plans import write_own

STORY = "Någon gömmer zebrans skor."
CORRECTED = "Någon gömmer zebrans mössa."


@pytest.fixture
def teacher(new_visitor, plan_id):
    teacher = Teacher(new_visitor)
    write_own(teacher.page(), STORY, title="Skorna")
    return teacher


def start(teacher, *ticks):
    return Class(teacher.page().tick("Provplanen", *ticks), teacher.new_visitor, "Starta lektionen")


def correct(teacher):
    teacher.page().press("Ändra Skorna").fill("Scenario", CORRECTED).press("Spara scenariot")


def erase(teacher):
    teacher.page().press("Ändra Skorna").follow("Radera scenariot").press("Ja, radera scenariot")


def everything_in(database):
    with database.engine.connect() as connection:
        tables = Base.metadata.sorted_tables
        return repr([connection.execute(table.select()).all() for table in tables])


def test_it_is_dealt_first_in_any_plan_and_only_when_it_is_ticked(teacher):
    assert teacher.device.field("Skorna").has_attr("checked")  # straight after writing it
    for _week in range(2):
        assert dealt(start(teacher, "Skorna").join(), 1) == [STORY]
    assert STORY not in dealt(start(teacher).join(), 3)


def test_one_added_during_a_lesson_waits_for_a_later_one(teacher):
    teacher.device.open("/lektionsplaner/provplan").press("Gör en egen kopia", "Spara")
    editor = f"{teacher.device.response.url}/andra"
    table = Class(teacher.page(), teacher.new_visitor, "Starta lektionen").join()
    write_own(teacher.device.open(editor), "Skrivet i dag.")
    assert "Skrivet i dag." not in dealt(table, 4)


def test_a_correction_reaches_a_lesson_that_is_prepared(teacher):
    lesson = start(teacher, "Skorna")
    correct(teacher)
    assert dealt(lesson.join(), 1) == [CORRECTED]


def test_a_skip_is_remembered_over_a_correction(teacher):
    start(teacher, "Skorna").join().press("Dra scenario", "Byt scenario")
    correct(teacher)
    assert dealt(start(teacher, "Skorna").join(), 1) != [CORRECTED]


def test_a_left_out_topic_holds_for_it_and_its_own_topics_stay_private(teacher, database):
    teacher.page().press("Ändra Skorna").fill("Ämnen", "rykten, zebror").press("Spara scenariot")
    teacher.leave_out("rykten")
    assert STORY not in dealt(start(teacher, "Skorna").join(), 2)
    with database.read() as session:
        assert "zebror" not in session.exec(select(Topic.key)).all()


def test_a_sensitive_one_is_dealt_only_if_it_was_sensitive_when_it_was_ticked(teacher):
    earlier = start(teacher, "Skorna")
    teacher.page().press("Ändra Skorna").fill("Ämnen", "våld hemma").press("Spara scenariot")
    assert dealt(earlier.join(), 1) != [STORY]
    assert dealt(start(teacher, "Skorna").join(), 1) == [STORY]


def test_it_reaches_no_public_page_no_statistics_and_no_sheet(teacher, new_visitor, admin):
    lesson = start(teacher, "Skorna")
    dealt(lesson.join(), 2)
    pages = [
        lesson.look().follow("Blad till vikarien"),
        new_visitor("/scenarier?sok=gömmer"),
        new_visitor("/lektionsplaner/provplan"),
        admin.open("/admin/statistik"),
    ]
    for page in pages:
        assert page.status == 200
        assert "zebrans" not in page.response.text
        assert "Skorna" not in page.response.text


def test_its_question_is_not_on_the_terms_summary(teacher):
    form = teacher.page().press("Ändra Skorna").fill("Diskussionsfråga", "Vem hjälpte zebran?")
    form.press("Spara scenariot")
    table = start(teacher, "Skorna").join().press("Dra scenario", "Lyckades")
    assert "Vem hjälpte zebran?" in table.tick("Verbalt").press("Svara").text
    summary = teacher.summary().text
    assert ("1 bord, 1 scenario" in summary, "zebran" in summary) == (True, False)


def test_another_class_can_neither_read_nor_deal_nor_erase_it(teacher, new_visitor):
    number = teacher.page().page.select_one("[name=own]")["value"]
    other = Teacher(new_visitor, "5B")
    for klass, status in ((teacher.handle, 403), (other.handle, 404)):
        assert other.device.open(f"/eget-scenario?klass={klass}&nummer={number}").status == status
    other.device.http.post(f"/klass/{other.handle}/scenarier/{number}/radera")
    form = other.form()
    forged = form.page.new_tag("input", attrs={"name": "own", "value": number})
    form.page.select_one("form.setup").append(forged)
    assert STORY not in dealt(Class(form, new_visitor).join(), 2)
    assert dealt(start(teacher, "Skorna").join(), 1) == [STORY]


@pytest.mark.database("sqlite", "postgresql")
def test_erasing_it_erases_every_version_and_breaks_no_match(teacher, database):
    lesson = start(teacher, "Skorna")
    done, playing = lesson.join(), lesson.join()
    dealt(done, 1)
    correct(teacher)
    assert playing.press("Dra scenario").scenario == CORRECTED
    erase(teacher)
    assert "zebrans" not in everything_in(database)
    assert playing.reload().scenario == "Scenariot är raderat."
    assert playing.press("Byt scenario").scenario == scenario(0).text
    for page in (done.reload().follow("Matchens historik"), lesson.look(), lesson.debrief()):
        assert (page.status, "zebrans" in page.response.text) == (200, False)
    assert "Skorna" not in teacher.page().text


@pytest.mark.database("sqlite", "postgresql")
def test_a_table_goes_on_when_it_is_deleted_just_before_it_would_be_drawn(teacher, new_visitor):
    lesson = start(teacher, "Skorna")
    table = lesson.join()
    other = Teacher(new_visitor, "5B").page()
    other.fill("Lektionens privata länk", link_on(lesson.look())).press("Lägg till med länken")
    other.press(next(button for button in other.buttons if button.startswith("Ja")))
    teacher.page().follow("Radera klassen").press("Ja, radera klassen")
    assert table.reload().status == 200
    assert table.press("Dra scenario").scenario == scenario(0).text


def test_erasing_the_class_erases_it_from_a_lesson_that_has_moved_on(
    teacher, new_visitor, database
):
    lesson = start(teacher, "Skorna")
    table = lesson.join().press("Dra scenario")
    correct(teacher)
    other = Teacher(new_visitor, "5B").page()
    other.fill("Lektionens privata länk", link_on(lesson.look())).press("Lägg till med länken")
    other.press(next(button for button in other.buttons if button.startswith("Ja")))
    teacher.page().follow("Radera klassen").press("Ja, radera klassen")
    assert "zebrans" not in everything_in(database)
    assert table.reload().scenario == "Scenariot är raderat."


def test_the_second_to_change_it_is_asked_first(teacher, new_visitor):
    second = new_visitor(teacher.link).press("Ändra Skorna").fill("Scenario", "Min text.")
    correct(teacher)
    assert second.press("Spara scenariot").status == 409
    assert second.press("Spara scenariot", "Ändra Skorna").field("Scenario").text == "Min text."


def test_a_faulty_one_comes_back_whole(visitor):
    visitor.open("/lektion").press("Skriv ett eget scenario").fill("Scenario", STORY)
    assert visitor.press("Spara scenariot").status == 422
    assert "Ange minst en våldstyp" in visitor.text
    assert "Skriv vad klassen heter" in visitor.text
    assert visitor.field("Scenario").text == STORY


def test_the_lessons_form_survives_the_detour(visitor, set_id):
    visitor.open("/lektion").tick("rykten").fill("Lektionens namn (frivilligt)", "Måndag")
    visitor.press("Skriv ett eget scenario", "Tillbaka utan att spara")
    write_own(visitor, STORY, title="Skorna")
    assert ticked(visitor) == {"rykten"}
    assert visitor.field("Lektionens namn (frivilligt)")["value"] == "Måndag"
    assert visitor.field("Skorna").has_attr("checked")
