"""What a class records, and what it does not."""

import pytest
from sqlmodel import select

from app.db import space
from app.db.tables.classroom import Lesson, SchoolClass
from app.db.tables.matches import RevisionTally
from app.web import quota
from tests.classroom.teacher import add_plan, dealt, link_on, ticked
from tests.helpers.lesson import Class, play_scenario, queries
from tests.helpers.plans import write_own


def code_on(visitor):
    return visitor.page.select_one("[data-lesson-code]")["data-lesson-code"]


def test_every_try_at_stepping_in_counts_though_the_scenario_has_come_before(teacher):
    table = teacher.lesson("rast").join()
    dealt(table, 3)
    table.press("Avsluta matchen").follow("Spela igen").press("Starta match")
    dealt(table, 2)
    summary = teacher.summary().text
    assert ("5 ingripanden" in summary, "1 bord, 2 scenarier" in summary) == (True, True)


def test_the_summary_words_nothing_that_has_since_been_left_out(teacher):
    dealt(teacher.lesson("rast").join(), 2)
    assert all(word in teacher.summary().text for word in ("buss 2", "Fråga nummer 5"))
    teacher.leave_out("buss")
    assert not any(word in teacher.summary().text for word in ("buss", "Fråga nummer"))


def test_a_lesson_is_dated_and_timed_by_its_latest_play(teacher, clock, new_visitor):
    lesson = Class(teacher.form().fill("Speltid i minuter (frivillig)", "30"), new_visitor)
    table = lesson.join()
    clock.advance(days=14)
    lesson.type_code(code_on(lesson.look())).press("Starta match")
    assert f"{clock():%Y-%m-%d}" in lesson.look().text
    assert "30 minuter kvar" in lesson.look().text
    clock.advance(days=7)
    play_scenario(table)
    assert f"{clock():%Y-%m-%d} Provet" in teacher.summary().text


def test_opening_a_lesson_renews_its_code_though_it_has_been_played(teacher, clock, new_visitor):
    lesson = teacher.lesson()
    lesson.join()
    link = link_on(lesson.look().follow("Blad till vikarien"))
    for hours in (23, 23):
        clock.advance(hours=hours)
        assert code_on(new_visitor(link)) == lesson.code  # it may be on the board
    clock.advance(days=14)
    assert lesson.type_code(code_on(new_visitor(link))).press("Starta match").scores == [0, 0]
    assert lesson.type_code().status == 422


def test_a_trial_records_nothing(teacher, database, new_visitor):
    add_plan(database, [1, 2, 3])
    teacher.page().press("Prova")
    trial = Class(teacher.page(), new_visitor, "Prova")
    table = trial.join()
    first = table.press("Dra scenario").scenario
    second = table.press("Byt scenario").scenario
    table.press("Lyckades").tick("Fysiskt").press("Svara")
    assert second in trial.debrief().text
    assert not {"Gjord", "Förberedd"} & set(teacher.page().text.split())
    assert "inte mött något" in teacher.summary().text
    with database.read() as session:
        assert session.exec(select(RevisionTally)).all() == []
        assert len(session.exec(select(Lesson)).all()) == 1  # each trial replaces the last
    assert play_scenario(Class(teacher.page(), new_visitor, "Starta lektionen").join()) == first


@pytest.mark.database("sqlite", "postgresql")
def test_a_prepared_lesson_is_tried_on_a_copy_that_goes_with_it(teacher, new_visitor):
    form = write_own(teacher.form(), "Eget.")
    lesson = Class(form, new_visitor)
    trial = Class(lesson.look(), new_visitor, "Prova")
    assert play_scenario(trial.join()) == "Eget."
    assert trial.order("Sluta prova").heading == "Väntar på borden"
    trial = Class(lesson.look(), new_visitor, "Prova")
    assert play_scenario(lesson.join()) == "Eget."
    lesson.look().follow("Radera lektionen").press("Ja, radera lektionen")
    assert trial.look().status == 404


def test_only_known_topics_and_languages_are_stored(teacher, database):
    made_up = [f"påhitt {number}" for number in range(40)]
    fields = {"left_out": [*made_up, "buss"], "languages": made_up, "klass": teacher.handle}
    for address in (teacher.address, "/lektion"):
        assert teacher.device.http.post(address, data=fields).status_code == 200
    teacher.device.http.post("/lektion", data={"left_out": made_up})
    with database.read() as session:
        rows = [*session.exec(select(SchoolClass)), *session.exec(select(Lesson))]
        assert (len(rows), "påhitt" in repr(rows)) == (3, False)
    assert ticked(teacher.page()) == {"buss"}


@pytest.mark.parametrize("write", ["topics", "class's name", "lesson's name", "slide", "ticks"])
def test_every_write_answers_to_the_quota(teacher, monkeypatch, write):
    lesson, slides = teacher.lesson(), teacher.on_the_projector()
    table = lesson.join()
    send = {
        "topics": lambda: teacher.leave_out("buss"),
        "class's name": lambda: teacher.page().press("Spara namnet"),
        "lesson's name": lambda: lesson.order("Spara namnet"),
        "slide": lambda: teacher.device.open(slides).press("Visa svaret"),
        "ticks": lambda: table.show(table.http.post(f"{table.response.url}/lektion/kryss")),
    }[write]
    monkeypatch.setattr(quota, "measure_space", lambda _: space.Space(10**15, None))
    lesson.join()  # a start measures
    assert "Det är fullt här just nu" in send().text


def test_a_cold_worker_replays_no_match_for_a_classs_memory_or_summary(teacher, database):
    dealt(teacher.lesson().join(), 2)
    database.cache_scope = object()
    with queries(database) as asked:
        teacher.on_the_projector()
        assert "2 scenarier" in teacher.summary().text
    assert not [statement for statement in asked if "move.data" in statement]
