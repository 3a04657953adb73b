"""On PostgreSQL, players and facilitators write beside admins and retention, not after them."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from threading import Event

import pytest
from sqlalchemy import delete, text
from sqlmodel import select

from app.db import Database
from app.db.tables.inbox import Flag
from app.paths import CHECKOUT
from app.server.retention import sweep
from tests.db.contents import while_executing
from tests.helpers.days import let_days_pass
from tests.helpers.lesson import Class, play_scenario
from tests.helpers.server import wait_until

pytestmark = pytest.mark.database("postgresql")

_WAITING = text("SELECT count(*) FROM pg_locks WHERE NOT granted")


@pytest.fixture
def other_server(settings):
    with closing(Database(settings.database)) as database:
        yield database


def someone_waits(database):
    with database.engine.connect() as connection:
        return connection.scalar(_WAITING)


def flag_form(table):
    return table.follow("Flagga scenariot").tick("Svaret verkar vara fel")


def test_only_admins_commands_and_upkeep_name_the_site_wide_lock():
    app = CHECKOUT / "app"
    takers = {
        file.relative_to(app).as_posix()
        for file in app.rglob("*.py")
        if re.search(r"\.write\(\)", file.read_text("utf-8"))
    }
    allowed = ("accounts/", "editor/", "imports/", "inbox/reading", "library/builtin", "cli/")
    assert {name for name in takers if not name.startswith(allowed)} == {
        "matches/trial_page.py",
        "plans/admin_pages.py",
        "server/retention.py",
        "server/status_page.py",
    }


def test_a_whole_lesson_runs_while_an_admin_holds_the_site_wide_lock(new_visitor, other_server):
    with other_server.write():
        alone = new_visitor().press("Starta match", "Dra scenario", "Lyckades")
        assert flag_form(alone).press("Skicka flaggan").response.url.path == "/flagga/tack"
        ishav = new_visitor("/ishavsspelet").press("Starta spelet")
        assert ishav.response.url.path.startswith("/ishavsspelet/spel/")

        teacher = new_visitor("/klass").fill("Klassens namn", "5A").press("Skapa klass")
        class_page = teacher.response.url
        lesson = Class(teacher.press("Gör en egen lektion"), new_visitor)
        assert lesson.type_code("fel").status == 422
        table = lesson.join().press("Kalla på spelledaren")
        play_scenario(table)
        assert table.scores[0] >= 2
        assert lesson.order("Pausa alla bord").status == 200
        assert lesson.look().follow("Hantera bord 1").press("Ta bort bordet").scores == []
        teacher.open(class_page).follow("Radera klassen").press("Ja, radera klassen")
        assert table.reload().status == 404


@contextmanager
def meeting_at(statement, act, other_server):
    """Starts `act` just before that statement, which goes on once `act` waits or is done."""
    started = []

    def interfere(sql):
        if sql.startswith(statement) and not started:
            started.append(None)
            started[0] = thread.submit(act)
            wait_until(lambda: started[0].done() or someone_waits(other_server))

    with ThreadPoolExecutor(1) as thread, while_executing(interfere):
        yield
        started[0].result()


def test_a_flag_that_meets_the_emptying_of_the_inbox_is_no_error(
    new_visitor, database, other_server
):
    table = new_visitor().press("Starta match", "Dra scenario", "Lyckades")
    flagging = flag_form(table).response.url.copy_with(query=None)
    table.press("Skicka flaggan")

    def empty_the_inbox():
        with other_server.write() as session:
            session.exec(delete(Flag))

    with meeting_at("UPDATE support_flag", empty_the_inbox, other_server):
        second = new_visitor(flagging).tick("Svaret verkar vara fel")
        assert second.press("Skicka flaggan").status == 200
    with database.read() as session:
        assert session.exec(select(Flag)).all() == []


def test_a_facilitator_who_meets_retention_finds_the_lesson_gone(
    app, new_visitor, clock, other_server
):
    lesson = Class(new_visitor("/lektion"), new_visitor)
    table = lesson.join()
    facilitator = lesson.look()
    let_days_pass(app, clock, 364)
    clock.advance(days=2)

    with meeting_at("DELETE FROM game", lambda: facilitator.press("Pausa alla bord"), other_server):
        sweep(app.state.site, Event())
    assert (facilitator.status, table.reload().status) == (404, 404)
