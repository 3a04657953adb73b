import pytest
from sqlmodel import select

from app.db.tables.inbox import FlagCount
from app.db.tables.library import Revision, Scenario
from app.inbox import flags
from tests.helpers.library import add_set, scenario

WRONG = "Svaret verkar vara fel"


@pytest.fixture
def new_table(database, new_visitor):
    """Each call is another match, on the page for flagging its first scenario."""
    add_set(database, [scenario()])
    return lambda: new_visitor().press("Starta match", "Dra scenario").follow("Flagga scenariot")


def flag(table, reason=WRONG):
    return table.tick(reason).press("Skicka flaggan")


def counted(database):
    with database.read() as session:
        rows = session.exec(select(Scenario.key, FlagCount.reason, FlagCount.times).join(FlagCount))
        return sorted(map(tuple, rows))


def test_there_is_nothing_to_flag_before_a_scenario_is_drawn(visitor):
    assert "Flagga scenariot" not in visitor.press("Starta match").text


def test_a_flag_reaches_the_inbox_and_the_match_goes_on(new_table, admin):
    assert flag(new_table()).follow("Tillbaka till matchen").scenario == scenario().text
    assert f"1 flagga {WRONG}" in admin.open("/admin/inkorg").text
    assert scenario().text in admin.text
    assert scenario().explanation in admin.follow("Öppna scenariot").text


def test_the_page_gives_away_nothing_of_the_scenario(new_table):
    assert "knuff" not in new_table().response.text.lower()


@pytest.mark.parametrize("reason", ["", "min egen text"])
def test_only_the_fixed_reasons_are_taken(new_table, database, reason):
    table = new_table()
    table.show(table.http.post(table.response.url, data={"reason": reason}))
    assert "Välj vad som är fel" in table.text
    assert counted(database) == []


def test_each_table_counts_once_and_they_share_an_entry(new_table, admin, database):
    table = new_table()
    again = table.tick(WRONG).request_for("Skicka flaggan")
    flag(table).http.send(again)
    flag(new_table())
    assert counted(database) == [("s0", "answer", 2)]
    assert "2 flaggor" in admin.open("/admin").follow("Inkorg (1)").text


def test_made_up_matches_count_as_one(new_table, database):
    table = new_table()
    for token in ("a", "b", "\x00"):
        table.http.post(table.response.url.path, params={"match": token}, data={"reason": "age"})
    assert counted(database) == [("s0", "age", 1)]


def test_a_new_flag_opens_an_entry_that_was_done(new_table, admin):
    flag(new_table())
    admin.open("/admin/inkorg").press("Markera som klar")
    flag(new_table())
    assert "Nya (1)" in admin.reload().text


def test_the_count_outlives_the_inbox_entry(new_table, admin, database):
    flag(new_table())
    assert WRONG not in admin.open("/admin/inkorg").follow("Radera").press("Ja, radera").text
    assert counted(database) == [("s0", "answer", 1)]


def test_a_flood_of_flags_waits_ten_minutes(new_table, database, clock):
    with database.write() as session:
        flags.PER_ADDRESS.count(session, "127.0.0.1", clock(), flags.PER_ADDRESS.limit - 1)
    assert [flag(new_table()).status for _ in range(2)] == [200, 429]
    clock.advance(minutes=10)
    assert flag(new_table()).status == 200


@pytest.mark.parametrize("deleted", [False, True])
def test_a_lessons_own_scenario_cannot_be_flagged(new_table, database, deleted):
    table = new_table()
    with database.write() as session:
        revision = session.get_one(Revision, int(table.response.url.path.rpartition("/")[2]))
        revision.scenario_id = None
        if deleted:
            session.delete(revision)
    assert flag(table).heading == table.reload().heading == "Scenariot går inte att flagga"
    assert "Tillbaka till matchen" in table.text
    assert counted(database) == []
