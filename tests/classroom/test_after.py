from io import BytesIO

from openpyxl import load_workbook
from sqlmodel import select

from app.db.tables.library import Revision
from app.db.tables.movelog import GameRow, MoveRow
from tests.helpers.lesson import Class, play_scenario
from tests.helpers.plans import write_own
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
    slide = section(debrief, "scenario-1")
    assert "3 av 3 bord mötte det. 2 av 3 svar blev fel. 1 av 3 försök lyckades inte." in slide
    for once in (first, f"Fråga nummer {first[-2]}?", f"Knuff nummer {first[-2]} gör ont."):
        assert debrief.text.count(once) == 1
    for figure in ("Fysiskt Missades i 2 av 3", "Materiellt Sågs 1 gång", "Psykiskt Sågs 1 gång"):
        assert figure in section(debrief, "types")


def test_the_debrief_names_no_table_and_no_skipped_scenario(lesson, new_visitor):
    table = lesson.join()
    skipped = table.press("Dra scenario").scenario
    assert play_scenario(lesson.join()) == skipped
    met = table.press("Byt scenario").scenario
    lesson.order("Avsluta lektionen").follow("Prata om lektionen")
    debrief = new_visitor(lesson.projector).follow("Prata om lektionen").text
    assert met in debrief
    assert not [secret for secret in (skipped, "Bord 1", "Lag Sol", "bytt") if secret in debrief]


def test_a_removed_table_is_not_in_the_debrief(lesson):
    play_scenario(lesson.join())
    lesson.look().follow("Hantera bord 1").press("Ta bort bordet")
    assert "inga scenarier att prata om" in lesson.debrief().text


def test_the_spreadsheet_has_the_figures_and_keeps_text_as_text(form, new_visitor):
    lesson = Class(write_own(form, "=1+1"), new_visitor)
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


def test_deleting_a_lesson_deletes_its_matches_but_not_the_classs_scenarios(
    form, new_visitor, database
):
    lesson = Class(write_own(form, "Eget."), new_visitor)
    table = lesson.join()
    play_scenario(table)
    lesson.look().follow("Radera lektionen").press("Ja, radera lektionen")
    assert (table.reload().status, lesson.look().status) == (404, 404)
    with database.read() as session:
        assert not [row for q in (select(GameRow), select(MoveRow)) for row in session.exec(q)]
        assert session.exec(select(Revision).where(Revision.text == "Eget.")).one()


def test_no_projected_figure_rests_on_fewer_than_three_tables(lesson):
    text = play_scenario(lesson.join(), "Misslyckades", "Materiellt")
    play_scenario(lesson.join())
    slides = lesson.debrief().text
    assert text in slides
    assert not [word for word in (" av 2", "fel", "Missades", "Materiellt") if word in slides]
    assert "Fysiskt Att göra någons kropp illa" in section(lesson.debrief(), "types")
    report = lesson.look().follow("Alla scenarier och siffror").text
    assert "1 av 2 svar blev fel. 1 av 2 försök lyckades inte." in report


def test_the_debrief_opens_when_all_tables_are_done_or_the_facilitator_says(lesson, new_visitor):
    def status():
        return new_visitor(f"{lesson.projector}/samtal").status

    table = lesson.join().press("Dra scenario")
    assert (lesson.debrief().status, status()) == (200, 403)
    assert (lesson.order("Avsluta lektionen").status, status()) == (200, 403)
    lesson.look().follow("Prata om lektionen")
    assert status() == 200
    lesson.order("Öppna lektionen igen", "Avsluta lektionen")
    assert status() == 403
    table.press("Lyckades").tick("Fysiskt").press("Svara", "Visa resultatet")
    assert status() == 200


def test_own_scenarios_keep_their_paragraphs_and_get_titles(form, new_visitor):
    write_own(write_own(form, "Ett.\n\nTvå."), "Tre.", title="Skon")
    lesson = Class(form, new_visitor)
    table = lesson.join()
    play_scenario(table)
    play_scenario(table)
    slides = lesson.debrief()
    assert [words(h) for h in slides.page.select(".talking-point h1")] == [
        "Eget scenario 1",
        "Skon",
    ]
    assert slides.scenario == "Ett.\n\nTvå."
