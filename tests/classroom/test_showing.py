"""What a group may be shown follows its class and the library, and nobody else learns why."""

from io import BytesIO

from openpyxl import load_workbook

from app.library.plans.revisions import read_plan, save_plan
from tests.classroom.teacher import (
    Teacher,
    add_plan,
    dealt,
    link_on,
    on_slides,
    scenario_ids,
    ticked,
    unfolded_text,
)
from tests.editor.pages import open_scenario, open_set
from tests.helpers.lesson import Class, play_scenario
from tests.helpers.library import add_set, scenario


def texts(*numbers):
    return [scenario(number).text for number in numbers]


def open_list(visitor, ids, klass=""):
    return visitor.show(visitor.http.get("/lektion", params={"scenario": ids, "klass": klass}))


def test_a_topic_is_gone_from_the_next_draw_and_comes_back_when_taken_back(teacher):
    teacher.leave_out("buss")
    table = teacher.lesson().join()
    table.press("Dra scenario", "Ångra")  # an undone draw is otherwise dealt again
    teacher.page().untick("buss").tick("rast").press("Spara")
    assert set(dealt(table, 3)) == set(texts(5, 6))
    assert table.press("Dra scenario", "Byt scenario").scenario in texts(5, 6)


def test_an_emptied_lesson_plays_again_when_its_topics_are_taken_back(teacher):
    lesson = teacher.lesson()
    table = lesson.join()
    teacher.leave_out("rast", "buss")
    for refused in (table.press("Dra scenario"), lesson.join()):
        assert "inga fler scenarier" in refused.text
    teacher.take_back("buss")
    assert {play_scenario(table), play_scenario(lesson.join())} <= set(texts(5, 6))


def test_a_topic_leaves_the_slides_and_an_open_show_is_told(teacher, new_visitor):
    projector = new_visitor(teacher.link).open(teacher.on_the_projector()).press("Visa svaret")
    poll = projector.page.select_one("[data-poll]")["hx-get"]
    assert projector.http.get(poll).status_code == 204
    teacher.leave_out("rast")
    assert projector.http.get(poll).headers["HX-Refresh"] == "true"
    assert sorted(on_slides(projector.reload())) == texts(5, 6)


def test_a_topic_leaves_the_debrief_and_the_overview(teacher):
    teacher.leave_out("rast")
    lesson = teacher.lesson()
    text = lesson.join().press("Dra scenario").scenario
    assert all(text in page().text for page in (lesson.look, lesson.debrief))
    teacher.leave_out("buss")
    assert not any(text in page().text for page in (lesson.look, lesson.debrief))


def test_a_topic_leaves_a_tables_result_and_history(teacher):
    teacher.leave_out("rast")
    table = teacher.lesson().join()
    text = play_scenario(table)
    result = str(table.press("Avsluta matchen").response.url)
    assert text in table.text
    assert "Knuffen" in table.open(f"{result}/historik").text
    teacher.leave_out("buss")
    assert text not in table.open(result).text
    assert "Knuffen" not in table.open(f"{result}/historik").text


def test_tables_and_slides_follow_an_admins_corrections_and_removals(teacher, admin):
    teacher.leave_out("rast")
    lesson, slides = teacher.lesson(), teacher.on_the_projector()
    table = lesson.join()
    open_scenario(admin, "Knuffen 5").fill("Scenario", "Rättad text.").press("Spara")
    open_scenario(admin, "Knuffen 6").press("Ta bort")
    assert {*dealt(table, 2), *dealt(lesson.join(), 2)} == {"Rättad text."}
    assert on_slides(teacher.device.open(slides)) == ["Rättad text."]
    assert "inga scenarier att spela" not in lesson.look().text
    assert "Lektioner som pågår" in open_set(admin).press("Avpublicera").text
    assert "inga fler scenarier" in table.press("Dra scenario").text
    assert "inga scenarier att spela" in lesson.look().text
    assert on_slides(teacher.device.open(slides)) == []


def test_a_plan_about_a_left_out_topic_is_not_proposed_and_says_why_in_the_fold(teacher, database):
    add_set(database, [scenario(7, topics=("pengar",))], "Annat", position=0)
    add_plan(database, [1, 2])
    stale = teacher.new_visitor(teacher.link).open("/lektionsplaner/slantar")
    prepared = Class(teacher.page(), teacher.new_visitor, "Starta lektionen")
    page = teacher.leave_out("pengar")
    assert "Lånade slantar" in page.page.select_one("#not-proposed").text
    assert "slantar" not in unfolded_text(page)
    assert "föreslås inte för 5A" in stale.press("Starta lektionen med 5A").text
    sheet = prepared.look().follow("Blad till vikarien").text
    assert "slantar" not in sheet + prepared.look().text + stale.open(prepared.projector).text
    assert dealt(prepared.join(), 2) == texts(1, 2)


def test_a_plan_that_runs_short_is_filled_up_as_its_page_shows(teacher, database):
    spare = [
        scenario(7, topics=("grooming",)),
        scenario(8),
        scenario(9),
        scenario(10),
        scenario(11),
    ]
    eighth = scenario_ids(database, add_set(database, spare, "Annat", position=0))[1]
    add_plan(database, [5, 1, 6], fill_from=("annat",))
    earlier = Class(open_list(teacher.device, [eighth], teacher.handle), teacher.new_visitor)
    earlier.join().press("Dra scenario", "Byt scenario")
    page = teacher.page().tick("buss").press("Läs planen Lånade slantar")
    assert [text for text in texts(*range(1, 12)) if text in page.text] == texts(1, 9, 10)
    lesson = Class(page, teacher.new_visitor, "Starta lektionen med 5A")
    assert dealt(lesson.join(), 4) == texts(1, 9, 10, 1)


def test_a_list_that_the_teacher_chose_keeps_its_order_and_is_never_added_to(
    teacher, provet, database
):
    ids = scenario_ids(database, provet)
    form = open_list(teacher.device, [ids[2], ids[4], ids[0]], teacher.handle)
    assert dealt(Class(form.tick("buss"), teacher.new_visitor).join(), 3) == texts(3, 1, 3)


def test_an_edit_of_a_plan_changes_no_lesson_that_was_started_from_it(teacher, database, clock):
    stored = add_plan(database, [1])
    lesson = Class(teacher.page(), teacher.new_visitor, "Starta lektionen")
    with database.write() as session:
        edited = {"title": "Nytt namn", "scenarios": ("provet/s1",)}
        plan = read_plan(session, stored.revision_id).model_copy(update=edited)
        save_plan(session, stored, plan, "test", clock())
    assert ("Nytt namn" in lesson.look().text, play_scenario(lesson.join())) == (False, *texts(1))


def test_a_lesson_on_a_set_has_the_standard_steps(lesson, new_visitor):
    slides = new_visitor(lesson.projector)
    assert (slides.heading, "116 111" in slides.text) == ("Så har vi det här", True)
    assert "Våra regler" in lesson.look().follow("Blad till vikarien").text


def test_a_tick_survives_the_way_to_a_lesson_of_ones_own(teacher):
    lesson = Class(teacher.page().tick("rast").press("Gör en egen lektion"), teacher.new_visitor)
    assert set(dealt(lesson.join(), 3)) == set(texts(5, 6))


def test_a_plans_page_is_for_the_class_that_was_opened_last(teacher, database):
    add_plan(database, [1])
    device = teacher.device.open("/klass").fill("Klassens namn", "6B").press("Skapa klass")
    assert "Starta lektionen med 6B" in device.open("/lektionsplaner/slantar").buttons
    assert "Starta lektionen med 5A" in teacher.page().open("/lektionsplaner/slantar").buttons


def test_a_skip_on_a_shared_tablet_reaches_neither_another_class_nor_a_match(
    provet, database, new_visitor
):
    ids = scenario_ids(database, provet)[:2]
    first, second = (Class(open_list(new_visitor(None), ids), new_visitor) for _ in range(2))
    tablet = first.join().press("Dra scenario", "Byt scenario")
    tablet.open("/").fill("Lektionskod", second.code).press("Gå med", "Starta match")
    assert dealt(tablet, 2) == texts(1, 2)
    assert dealt(tablet.open(f"/?scenario={ids[0]}").press("Starta match"), 1) == texts(1)


def test_a_skip_by_a_table_that_was_removed_is_still_the_classs(teacher):
    lesson = teacher.lesson()
    skipper, other = lesson.join().press("Dra scenario"), lesson.join()
    skipped = play_scenario(other)
    skipper.press("Byt scenario")
    lesson.look().follow("Hantera bord 1").press("Ta bort bordet")
    assert skipped not in lesson.debrief().text
    assert dealt(lesson.join(), 6)[-1] == skipped
    assert len(shown := on_slides(teacher.device.open(teacher.on_the_projector()))) == 5
    assert skipped not in shown


def test_a_scenario_swapped_on_the_projector_is_not_projected_again(teacher):
    swapped, *rest = on_slides(teacher.device.open(teacher.on_the_projector()))
    assert on_slides(teacher.device.press("Byt scenario")) == rest
    assert swapped not in on_slides(teacher.device.open(teacher.on_the_projector()))


def test_a_sensitive_scenario_comes_only_by_a_choice_made_for_this_lesson(
    database, new_visitor, admin
):
    grooming = {"topics": ("grooming",)}
    set_id = add_set(database, [scenario(1, **grooming), scenario(2), scenario(3)])
    lesson = Class(open_list(new_visitor(None), scenario_ids(database, set_id)[:2]), new_visitor)
    open_scenario(admin, "Knuffen 2").tick("Sexuellt").press("Spara")
    assert set(dealt(lesson.join(), 2)) == set(texts(1))
    for ticks, expected in (((), [3]), (("Ta med känsliga ämnen",), [1, 2, 3]), ((), [3])):
        lesson = Class(
            lesson.look().follow("Nästa lektion med samma klass").tick(*ticks), new_visitor
        )
        assert set(dealt(lesson.join(), 3)) == set(texts(*expected))


def test_week_three_from_week_ones_link_remembers_week_two(provet, new_visitor):
    first = Class(new_visitor("/lektion").tick("buss"), new_visitor)
    link, met = link_on(first.look()), dealt(first.join(), 1)
    for _week in (2, 3, 4):
        form = new_visitor(link).follow("Nästa lektion med samma klass")
        met += dealt(Class(form, new_visitor).join(), 1)
    assert sorted(met) == texts(1, 2, 3, 4)


def test_a_lesson_leaves_another_class_only_when_asked_and_without_its_topics(teacher, new_visitor):
    link = link_on(teacher.lesson("buss").look())
    other = Teacher(new_visitor, "6B")
    question = other.page().fill("Lektionens privata länk", link).press("Lägg till med länken")
    assert (question.heading, "5A" in question.text) == ("Flytta lektionen till 6B?", False)
    assert "Klassens lektioner" in teacher.page().text
    assert "Klassens lektioner" in question.press("Ja, flytta lektionen").text
    assert (ticked(other.page()), ticked(teacher.page())) == (set(), {"buss"})


def test_left_out_topics_stand_only_in_a_closed_fold(teacher, new_visitor, database):
    add_plan(database, [1, 5])
    lesson = teacher.lesson("buss", "Ta med känsliga ämnen")
    refused = new_visitor("/lektion").tick("buss", "Ta med känsliga ämnen")
    refused.fill("Speltid i minuter (frivillig)", "x").press("Starta en lektion")
    for page in (teacher.page, teacher.form, lambda: refused):
        assert (ticked(page()), "buss" in unfolded_text(page())) == ({"buss"}, False)
    for address in (lesson.overview, f"{lesson.overview}/vikarie", "/lektionsplaner/slantar"):
        assert "buss" not in teacher.device.open(address).response.text


def test_only_the_teacher_learns_that_a_scenario_was_skipped(teacher, new_visitor):
    lesson = teacher.lesson()
    lesson.join().press("Dra scenario", "Byt scenario")
    substitute = new_visitor(link_on(lesson.look().follow("Blad till vikarien")))

    def totals(device):
        content = device.open(f"{lesson.overview}/samtal.xlsx").response.content
        return list(load_workbook(BytesIO(content))["Lektionen"].values)[1]

    assert (totals(teacher.device), totals(substitute)) == ((1, 1), (1,))
    assert "bytt" not in substitute.open(f"{lesson.overview}/underlag").text.lower()
    assert "bytt" not in lesson.look().text
    report = lesson.look().follow("Alla scenarier och siffror")
    assert ("bytt bort 1" in report.text, "bytt bort" in unfolded_text(report)) == (True, False)


def test_a_table_that_has_swapped_everything_draws_again_when_a_topic_is_taken_back(teacher):
    table = teacher.lesson("rast").join().press("Dra scenario", "Byt scenario", "Byt scenario")
    assert "Kalla på spelledaren." in table.text
    teacher.take_back("rast")
    assert play_scenario(table.reload()) in texts(1, 2, 3, 4)
