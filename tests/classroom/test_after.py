from io import BytesIO

from openpyxl import load_workbook
from sqlmodel import select

from app.db.tables.library import Revision
from app.db.tables.movelog import GameRow, MoveRow
from tests.helpers.lesson import Class, play_scenario
from tests.helpers.visitor import words


def section(visitor, name):
    return words(visitor.page.find(id=name))


def workbook(lesson):
    content = lesson.look().follow("Hämta som kalkylark").response.content
    return load_workbook(BytesIO(content))


def test_the_debrief_counts_the_teams_first_answers(lesson):
    first = play_scenario(lesson.join())
    play_scenario(lesson.join(), "Misslyckades", "Materiellt")
    regretful = lesson.join().press("Dra scenario", "Lyckades").tick("Psykiskt")
    regretful.press("Svara", "Ångra").untick("Psykiskt").tick("Fysiskt").press("Svara")
    debrief = lesson.debrief()
    assert f"{first} 3 av 3 bord mötte det. Fråga nummer {first[-2]}?" in section(debrief, "met")
    assert "2 av 3 svar blev fel" in section(debrief, "wrong")
    assert "1 av 3 försök lyckades inte" in section(debrief, "unsolved")
    for figure in ("Fysiskt Missades i 2 av 3", "Materiellt Sågs 1 gång", "Psykiskt Sågs 1 gång"):
        assert figure in section(debrief, "types")


def test_the_debrief_names_no_table_and_no_skipped_scenario(lesson, new_visitor):
    table = lesson.join()
    skipped = table.press("Dra scenario").scenario
    met = table.press("Byt scenario").scenario
    assert "bytt bort 1 scenario" in lesson.order("Avsluta lektionen").text
    debrief = new_visitor().open(lesson.projector).follow("Prata om lektionen").text
    assert met in debrief
    assert not [secret for secret in (skipped, "Bord 1", "Lag Sol", "bytt") if secret in debrief]


def test_a_removed_table_is_not_in_the_debrief(lesson):
    play_scenario(lesson.join())
    lesson.look().follow("Hantera bord 1").press("Ta bort bordet")
    assert "Inget bord har mött" in lesson.debrief().text


def test_the_spreadsheet_has_the_figures_and_keeps_text_as_text(form, new_visitor):
    lesson = Class(form.fill("Text till scenario 1", "=1+1").tick("Verbalt"), new_visitor)
    play_scenario(lesson.join(), "Misslyckades", "Fysiskt")
    book = workbook(lesson)
    row = book["Scenarier"][2]
    assert [cell.value for cell in row] == [None, "=1+1", "Verbalt", None, 1, 1, 1, 1]
    assert row[1].data_type == "s"
    assert row[1].quotePrefix  # or editing the cell would make it a formula
    assert {("Fysiskt", 0, 0, 1), ("Verbalt", 1, 1, 0)} <= set(book["Våldstyper"].values)


def test_the_next_lesson_deals_first_what_the_class_has_not_met(lesson, new_visitor):
    met = []
    for _ in range(3):
        table = lesson.join()
        met += [play_scenario(table), play_scenario(table)]
        lesson = Class(lesson.look().follow("Nästa lektion med samma klass"), new_visitor)
    assert len(set(met)) == 6


def test_deleting_a_lesson_deletes_its_matches_and_own_scenarios(form, new_visitor, database):
    lesson = Class(form.fill("Text till scenario 1", "Eget.").tick("Verbalt"), new_visitor)
    table = lesson.join()
    play_scenario(table)
    lesson.look().follow("Radera lektionen").press("Ja, radera lektionen")
    assert (table.reload().status, lesson.look().status) == (404, 404)
    with database.read() as session:
        own = select(Revision).where(Revision.text == "Eget.")
        assert not [row for q in (select(GameRow), select(MoveRow), own) for row in session.exec(q)]


def test_the_debrief_explains_the_answer_that_was_hard_to_find(lesson):
    number = play_scenario(lesson.join(), "Lyckades", "Materiellt")[-2]
    assert f"Knuff nummer {number} gör ont." in section(lesson.debrief(), "wrong")
