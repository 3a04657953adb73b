"""Use over time."""

import lzma
import sqlite3
from collections import Counter
from contextlib import closing
from datetime import UTC, datetime
from io import BytesIO

import pytest
from openpyxl import load_workbook
from sqlmodel import func, select

from app.db.tables.movelog import GameRow
from app.library.use_counts import read_use
from app.server import create_app
from app.server.startup import open_database
from tests.db.contents import contents_of_file
from tests.db.record_release import RELEASED
from tests.helpers.admin import log_in
from tests.helpers.command import command
from tests.helpers.days import let_days_pass
from tests.helpers.lesson import Class, play_scenario
from tests.helpers.library import add_set, scenario
from tests.helpers.server import serving
from tests.helpers.visitor import Visitor, words

WAYS = {
    "direct": "Direkt aktion",
    "distract": "Distraktion",
    "cooperate": "Kooperation",
    "afterwards": "Efter situation",
}


def spreadsheet(admin):
    """Its counts, by month, set and column."""
    content = admin.open("/admin/statistik").follow("Hämta som kalkylark").response.content
    header, *rows = load_workbook(BytesIO(content)).active.values
    return {
        (month, name, column): count
        for month, name, *counts in rows
        for column, count in zip(header[2:], counts, strict=True)
        if count
    }


def play_with(table, way):
    table.press("Dra scenario")
    seen = table.page.select_one("[name=seen]")["value"]
    verdict = {"seen": seen, "action": "solve", "strategy": way}
    table.show(table.http.post(table.response.url, data=verdict))
    table.tick("Fysiskt").press("Svara", "Ångra", "Svara", "Nästa lags tur")


@pytest.mark.database("sqlite")
def test_a_year_of_counts_equals_what_was_played_after_deletion_and_a_move_to_postgresql(
    app, database, settings, clock, visitor, new_visitor, new_admin, new_site, postgres, tmp_path
):
    add_set(database, [scenario(number) for number in range(5)])
    played = Counter()
    for number in range(1, 13):
        clock.now, month = datetime(2027, number, 15, tzinfo=UTC), f"2027-{number:02}"
        visitor.open("/").press("Starta match")
        played[month, "Provet", "Matcher"] += 1
        if number % 4 == 0:
            new_visitor("/klass").fill("Klassens namn", "5A").press("Skapa klass")
            play_scenario(Class(new_visitor("/lektion"), new_visitor).join())
            played[month, None, "Nya klasser"] += 1
            kinds = ("Lektioner", "Matcher", "Spelade scenarier")
            played.update((month, "Provet", kind) for kind in kinds)
        for way in list(WAYS)[number % 3 : number % 3 + 2]:
            play_with(visitor, way)
            played.update((month, "Provet", kind) for kind in ("Spelade scenarier", WAYS[way]))
    let_days_pass(app, clock, 400)
    with database.read() as session:
        assert session.exec(select(func.count()).select_from(GameRow)).one() == 0
    admin = new_admin()
    assert spreadsheet(admin) == played
    totals = admin.open("/admin/statistik").follow("2027").page.select_one(".totals")
    assert words(totals) == "Matcher 15 Lektioner 3 Nya klasser 3 Spelade scenarier 27"
    assert "Mars 2027 1 0 0 2 1 1 0 0" in admin.text
    assert "Provet 15 3 0 27 4 8 8 4" in admin.text

    moved = new_site("postgresql")
    command(settings, "backup", tmp_path / "backup.sqlite3")
    command(moved, "restore", tmp_path / "backup.sqlite3")
    with serving(create_app(moved, clock)) as address:
        assert spreadsheet(log_in(Visitor(address).open("/admin"))) == played


def test_a_month_is_the_sites_own_and_a_sets_name_stays_text(database, visitor, new_admin, clock):
    add_set(database, [scenario()], name="=1+1")
    clock.now = datetime(2026, 12, 31, 23, 30, tzinfo=UTC)
    play_with(visitor.open("/").press("Starta match"), "direct")
    admin = new_admin()
    assert {key[:2] for key in spreadsheet(admin)} == {("2027-01", "=1+1")}
    assert load_workbook(BytesIO(admin.response.content)).active["B2"].data_type == "s"


def test_neither_an_admins_own_match_nor_an_unplayed_one_is_counted(admin, visitor):
    play_scenario(admin.open("/").press("Starta match"))
    visitor.press("Starta match")
    assert spreadsheet(admin) == {}


def test_a_scenario_on_the_projector_counts_once_unless_it_is_swapped_or_a_trial(
    database, new_visitor, admin
):
    add_set(database, [scenario(number) for number in range(3)])
    for start in ("Starta en lektion", "Prova"):
        teacher = new_visitor("/lektion").tick("Inga bord, bara projektor").press(start)
        slides = teacher.follow("Starta bildspelet")
        met, swapped, _never_shown = {box["value"] for box in slides.page.select("[name=revision]")}
        for shown in ({"revision": met}, {"revision": met}, {"revision": swapped, "swapped": True}):
            assert teacher.http.post(slides.response.url.path, data=shown).is_success
    assert spreadsheet(admin) == {
        ("2026-09", "Provet", "Lektioner"): 1,
        ("2026-09", "Provet", "Spelade scenarier"): 1,
    }


def test_an_upgrade_counts_what_is_still_stored(new_site, backend, tmp_path):
    backup, settings = tmp_path / "released.sqlite3", new_site(backend)
    backup.write_bytes(lzma.decompress((RELEASED / "1.1.0.sqlite3.xz").read_bytes()))
    with closing(sqlite3.connect(backup)) as released, released:
        released.execute("UPDATE lesson SET projected = '[1, 2]'")  # the fixture has none
    command(settings, "restore", backup)
    with closing(open_database(settings)) as database, database.read() as session:
        counted = sum(read_use(session).values(), Counter())

    rows = contents_of_file(backup)
    matches = {game["id"] for game in rows["game"] if game["kind"] == "beastander"}
    in_sets = {revision["id"] for revision in rows["revision"] if revision["scenario_id"]}
    tallies = [tally for tally in rows["revision_tally"] if tally["revision_id"] in in_sets]
    projected = [shown for lesson in rows["lesson"] for shown in lesson["projected"]]
    assert counted == {
        "match": len(matches & {move["game_id"] for move in rows["move"]}),
        "scenario": sum(tally["answered"] for tally in tallies) + len(projected),
        "lesson": len(rows["lesson"]),
        "class": len(rows["school_class"]),
    }
