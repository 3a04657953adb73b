from sqlmodel import select

from app.db.tables.inbox import FlagCount
from app.db.tables.library import Scenario
from app.library.answer_counts import MIN_SAMPLE, PAGE_SIZE
from tests.helpers.lesson import Class, play_scenario, queries
from tests.helpers.library import add_set, scenario
from tests.helpers.visitor import words


def rows(admin):
    return [words(row) for row in admin.page.select(".stats tbody tr:not(.answers)")]


def test_each_scenario_shows_how_it_has_fared_after_its_matches_are_gone(
    database, admin, new_visitor
):
    set_id = add_set(database, [scenario()])
    lesson = Class(new_visitor("/lektion"), new_visitor)
    play_scenario(lesson.join())
    play_scenario(lesson.join(), "Lyckades", "Materiellt")
    lesson.join().press("Dra scenario", "Byt scenario")
    lesson.look().follow("Radera lektionen").press("Ja, radera lektionen")
    with database.write() as session:
        flagged = session.exec(select(Scenario).where(Scenario.set_id == set_id)).one()
        session.add_all(FlagCount(scenario_id=flagged.id, reason=r, times=2) for r in "ab")
    assert rows(admin.open("/admin/statistik")) == ["Knuffen 1 3 2 100 % 1 50 % 1 33 % 4"]


def test_undo_counts_nothing_twice(database, admin, new_visitor):
    add_set(database, [scenario()])
    table = new_visitor().press(
        "Starta match", "Dra scenario", "Ångra", "Dra scenario", "Misslyckades"
    )
    table.tick("Fysiskt").press("Svara", "Ångra", "Ångra", "Lyckades", "Svara")
    assert rows(admin.open("/admin/statistik")) == ["Knuffen 1 1 0 0 % 1 100 % 0 0 % 0"]


def test_a_disputed_answer_stands_out_at_the_top(database, admin, new_visitor):
    add_set(database, [scenario(1), scenario(2, required=("material",))])
    table = new_visitor().press("Starta match")
    for _ in range(2 * MIN_SAMPLE):
        play_scenario(table, "Misslyckades")
    disputed, fair = rows(admin.open("/admin/statistik").follow("Rätt svar"))
    assert disputed.startswith("Knuffen 2 Oftast fel svar")
    assert "Oftast fel svar" not in fair


def test_a_large_set_comes_a_page_at_a_time(database, admin):
    add_set(database, [scenario(number) for number in range(PAGE_SIZE + 1)])
    assert len(rows(admin.open("/admin/statistik"))) == PAGE_SIZE
    assert len(rows(admin.follow("Nästa"))) == 1


def test_missed_and_wrongly_ticked_types_show_here_and_beside_the_editor(
    database, admin, new_visitor
):
    add_set(database, [scenario(required=("physical", "psychological"))])
    right = ("Fysiskt", "Psykiskt", "Verbalt")
    for ticks in (right, ("Fysiskt", "Verbalt"), ("Fysiskt", "Verbalt"), ("Materiellt",)):
        table = new_visitor().press("Starta match", "Dra scenario", "Lyckades").tick(*ticks)
        with queries(database) as statements:
            table.press("Svara")
        assert sum("revision_tally" in statement for statement in statements) == 1
    mistakes = "Missade: Psykiskt 3 Fysiskt 1 Kryssade fel: Materiellt 1"
    assert f"4 lag har svarat. {mistakes}" in admin.open("/admin/statistik").text
    admin.follow("Knuffen 1").fill("Titel", "Ny titel").press("Spara")
    assert f"4 lag har svarat. 1 hade rätt. {mistakes}" in admin.text
