"""No edit changes a running match or an old result."""

from tests.editor.pages import offered, open_entry, open_scenario, open_set, retire
from tests.helpers.library import add_set, scenario


def change_everything(admin, title):
    open_scenario(admin, title).fill("Scenario", "Något helt annat.").fill("Förklaring", "Ny.")
    admin.untick("Fysiskt").tick("Materiellt").press("Spara")
    admin.fill("Kopiera eller flytta till", "Annat").press("Flytta")
    open_scenario(admin, title, "Annat").press("Ta bort")
    open_set(admin).follow("Namn och uppgifter").fill("Namn", "Bytt").press("Spara")
    admin.press("Arkivera setet")
    open_entry(admin, "Fysiskt").fill("Namn", "Kroppsligt").press("Spara")
    open_entry(admin, "Stoppis").fill("Namn", "Björnen").fill("Bonus", "3").press("Spara")
    for name in ("Kroppsligt", "Björnen"):
        retire(admin, name)


def test_no_edit_changes_a_match_at_any_stage(admin, new_visitor, database):
    add_set(database, [scenario()])
    add_set(database, [], "Annat", published=False)
    moves = ("Starta match", "Dra scenario", "Lyckades")
    undrawn, reading, naming, answered, ended = (
        new_visitor().press(*moves[:count]) for count in (1, 2, 3, 3, 3)
    )
    answered.tick("Fysiskt").press("Svara")
    ended.tick("Fysiskt").press("Svara", "Nästa lags tur", "Avsluta matchen")
    assert ended.result == "1"
    tables = (undrawn, reading, naming, answered, ended)
    before = [table.reload().text for table in tables]

    change_everything(admin, "Knuffen 1")
    assert "Provet" not in offered(admin)
    database.cache_scope = object()  # as after a restart

    assert [table.reload().text for table in tables] == before
    assert undrawn.press("Dra scenario").scenario == scenario().text
    assert naming.tick("Fysiskt").press("Svara").scores == [3, 0]
    assert scenario().explanation in naming.text
