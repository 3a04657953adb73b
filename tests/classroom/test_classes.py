from datetime import UTC, datetime

from sqlmodel import select

from app.db.tables.classroom import Lesson, SchoolClass
from app.db.tables.movelog import GameRow
from tests.classroom.teacher import Teacher, dealt, link_on, ticked
from tests.helpers.lesson import Class, play_scenario, queries
from tests.helpers.library import add_set, scenario, translate
from tests.helpers.visitor import words


def test_a_class_needs_a_name(visitor):
    assert "Skriv vad klassen heter" in visitor.open("/klass").press("Skapa klass").text
    assert "högst 60 tecken" in visitor.fill("Klassens namn", "x" * 61).press("Skapa klass").text


def test_one_link_opens_the_class_and_its_lessons_until_it_is_replaced(teacher, new_visitor):
    lesson = teacher.lesson()
    lessons_link, home = link_on(lesson.look()), new_visitor()
    assert home.open(teacher.address).status == 403
    assert home.open(teacher.link).follow("Provet").heading == "Väntar på borden"
    teacher.page().press("Byt till en ny länk")
    assert [home.open(a).status for a in (teacher.link, lessons_link, lesson.overview)] == [
        404,
        404,
        403,
    ]
    assert lesson.look().status == 200


def test_a_lesson_can_be_named_and_is_dated_in_the_sites_time_zone(teacher, clock):
    clock.now = datetime(2027, 1, 10, 23, 30, tzinfo=UTC)
    teacher.lesson().look().fill("Lektionens namn", "Vecka <2>").press("Spara namnet")
    assert "Vecka <2> Förberedd 2027-01-11 00:30" in teacher.page().text


def test_a_class_is_dealt_first_what_it_has_not_met_and_last_what_it_skipped(teacher):
    table = teacher.lesson().join()
    skipped = table.press("Dra scenario").scenario
    met = {table.press("Byt scenario").scenario}
    met |= set(dealt(teacher.lesson().join(), 2))
    third = dealt(teacher.lesson("Olika vid varje bord").join(), 6)
    assert (set(third[2:5]), third[5]) == (met, skipped)


def test_a_class_remembers_its_topics_and_how_its_tables_play(teacher):
    teacher.lesson("buss", "Spela utan kort")
    form = teacher.page().press("Gör en egen lektion")
    assert form.field("Spela utan kort").has_attr("checked")
    for box in form.page.select("[name=left_out]"):
        box.decompose()
    table = Class(form.tick("Med spelet på bordet"), teacher.new_visitor).join()
    assert set(dealt(table, 5)) == {scenario(n).text for n in range(1, 5)}


def test_a_topic_leaves_a_prepared_lesson_and_the_english_set(teacher, database):
    add_set(database, [scenario(7, topics=("racism",)), scenario(8)], "Trial", language="en")
    prepared = teacher.lesson("Provet")
    teacher.page().tick("rast", "rasism").press("Spara")
    assert set(dealt(prepared.join(), 3)) == {scenario(5).text, scenario(6).text}
    assert set(dealt(teacher.lesson("Trial").join(), 2)) == {scenario(8).text}


def test_stale_settings_do_not_take_back_a_topic_but_fresh_ones_do(teacher, new_visitor):
    stale = new_visitor(teacher.link)
    teacher.page().tick("buss").press("Spara")
    assert ticked(stale.tick("rast").press("Spara")) == {"buss", "rast"}
    assert ticked(stale.untick("buss").press("Spara")) == {"rast"}


def test_the_projector_shows_a_scenario_in_the_languages_of_the_class(database, new_visitor):
    set_id = add_set(database, [scenario(1, direct_then="Hon skrattar.")])
    translate(database, set_id, ar={"text": "نص", "direct_then": "تضحك"}, uk={"text": "Текст"})
    form = Teacher(new_visitor).page().tick("العربية").press("Spara").press("Gör en egen lektion")
    form.tick("Inga bord, bara projektor").press("Starta en lektion").follow("Starta bildspelet")
    shown = form.page.select(".translation:not([hidden])")
    assert [(each["lang"], each["dir"], each.text) for each in shown] == [
        ("ar", "rtl", "نص"),
        ("ar", "rtl", "تضحك"),
    ]
    assert "Översatt av AI" in form.text


def test_a_ticked_topic_is_left_out_though_the_lesson_is_started_without_saving(teacher):
    assert teacher.page().tick("buss").press("Starta lektionen").heading == "Väntar på borden"
    assert teacher.page().field("buss").has_attr("checked")


def test_a_prepared_lesson_is_offered_first_until_it_has_begun(teacher):
    lesson = teacher.lesson()
    assert teacher.page().follow("Öppna lektionen").response.url == lesson.overview
    lesson.join()
    assert "Öppna lektionen" not in teacher.page().text


def test_an_existing_lesson_is_added_from_the_device_or_by_its_link(teacher, new_visitor):
    here = Class(teacher.device.open("/lektion"), new_visitor)
    elsewhere = Class(new_visitor("/lektion").tick("buss"), new_visitor)
    for lesson in (here, elsewhere):
        play_scenario(lesson.join())
    page = teacher.page().press("Lägg till").fill("Lektionens privata länk", "fel\0")
    assert "ingen lektion med den länken" in page.press("Lägg till med länken").text
    page.fill("Lektionens privata länk", link_on(elsewhere.look()) + ".")
    assert ticked(page.press("Lägg till med länken")) == {"buss"}
    assert "har haft 2 lektioner" in teacher.summary().text
    assert "5A" not in elsewhere.look().text


def test_a_substitutes_link_runs_one_lesson_and_nothing_else(teacher, new_visitor, clock):
    other = teacher.lesson()
    sheet = teacher.page().press("Förbered åt en vikarie")
    assert (sheet.page.select(".script li") != [], teacher.link in sheet.text) == (True, False)
    clock.advance(days=9)
    substitute = new_visitor(link_on(sheet))
    overview = substitute.page.select_one("[data-address]")["data-address"]
    code = substitute.page.select_one("[data-lesson-code]")["data-lesson-code"]
    assert other.type_code(code).press("Starta match").scores == [0, 0]
    assert not substitute.page.select("[data-private-link]")
    assert substitute.press("Pausa alla bord").heading == "Alla bord har paus"
    closed = [overview + page for page in ("/radera", "/nasta", "/vikarie")]
    for address in (teacher.address, other.overview, *closed):
        assert substitute.open(address).status == 403
    for action in ("/radera", "/ny-lank", "/namn"):
        assert substitute.http.post(overview + action).status_code == 403


def test_the_summary_counts_what_was_played_and_shows_no_skip(teacher):
    lesson = teacher.lesson("buss")
    first, second = lesson.join(), lesson.join()
    texts = dealt(first, 2)
    play_scenario(second)
    skipped = first.press("Dra scenario").scenario
    texts.append(first.press("Byt scenario").scenario)
    teacher.lesson()  # prepared, never held
    page = teacher.summary()
    for figure in ("haft 1 lektion", "2 bord, 3 scenarier", "Fysiskt 3", "rast 3", "3 ingripanden"):
        assert figure in page.text
    asked = {words(item) for item in page.page.select("#questions li")}
    assert asked == {f"Fråga nummer {text[-2]}?" for text in texts}
    assert f"nummer {skipped[-2]}" not in page.text
    assert "inte ett mått på någon elev, och inget bevis" in page.text


def test_the_class_page_and_the_summary_ask_no_more_with_more_lessons(teacher, database):
    counts = []
    for lessons in (1, 3):
        for _ in range(lessons):
            play_scenario(teacher.lesson().join())
        teacher.summary()
        with queries(database) as asked:
            teacher.summary()
        counts.append(len(asked))
    assert counts[0] == counts[1]


def test_deleting_a_class_leaves_nothing_of_it_in_the_data_folder(teacher, database, settings):
    teacher.page().fill("Klassens namn", "Ekorrklassen").press("Spara namnet")
    play_scenario(teacher.lesson().join())
    teacher.page().follow("Radera klassen").press("Ja, radera klassen")
    with database.read() as session:
        assert not [row for t in (SchoolClass, Lesson, GameRow) for row in session.exec(select(t))]
    files = [path for path in settings.data_dir.rglob("*") if path.is_file()]
    assert not [path for path in files if b"Ekorrklassen" in path.read_bytes()]
