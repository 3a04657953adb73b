from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from functools import partial
from threading import Event

import pytest
from sqlmodel import func, select

from app.db import UnavailableError
from app.db.tables.accounts import Login, OneTimeLink
from app.db.tables.classroom import Lesson, LessonMatch, LessonTable, SchoolClass
from app.db.tables.imports import Upload
from app.db.tables.matches import RevisionTally
from app.db.tables.movelog import GameRow, MoveRow
from app.db.tables.server import Tries
from app.db.tables.site import UseCount
from app.imports.destination import ImportOptions
from app.imports.uploads import keep_upload
from app.server import retention
from app.server.retention import sweep, sweeping
from tests.helpers.days import let_days_pass
from tests.helpers.lesson import Class, play_scenario
from tests.helpers.plans import write_own
from tests.helpers.server import wait_until

pytestmark = pytest.mark.database("sqlite", "postgresql")

OWN_TEXT = "Någon knuffar en elev vid den lila hemliga dörren."


@pytest.fixture
def settings(settings):
    return settings.model_copy(update={"retention_days": 30})


@pytest.fixture
def days_pass(app, clock):
    return partial(let_days_pass, app, clock)


@pytest.fixture
def count(database):
    def rows_in(*tables):
        with database.read() as session:
            return sum(session.scalar(select(func.count()).select_from(t)) for t in tables)

    return rows_in


@pytest.fixture
def lesson(visitor, new_visitor):
    return Class(visitor.open("/lektion"), new_visitor)


def test_a_match_is_kept_for_the_set_time_after_its_last_move(visitor, days_pass, count):
    visitor.press("Starta match")
    days_pass(29)
    visitor.press("Dra scenario")
    days_pass(29)
    assert visitor.reload().status == 200
    days_pass(1)
    assert visitor.press("Lyckades").heading == "Vi hittar inte spelet"
    assert count(GameRow, MoveRow) == 0


def test_a_game_without_moves_counts_from_its_start(visitor, days_pass):
    visitor.open("/ishavsspelet").press("Starta spelet")
    days_pass(29)
    assert visitor.reload().status == 200
    days_pass(1)
    assert visitor.reload().status == 404


def test_a_lesson_goes_whole_and_none_of_its_matches_before_it(lesson, days_pass, count):
    early, late = lesson.join(), lesson.join()
    days_pass(20)
    play_scenario(late)
    days_pass(29)
    assert early.reload().status == 200
    days_pass(1)
    assert early.reload().status == lesson.look().status == 404
    assert count(Lesson, LessonTable, LessonMatch, GameRow, MoveRow) == 0


def test_opening_a_lesson_renews_its_code_and_so_keeps_it(lesson, days_pass, count):
    days_pass(29)
    lesson.look()
    days_pass(29)
    assert count(Lesson) == 1
    days_pass(1)
    assert lesson.look().status == 404


def test_statistics_outlive_the_matches(visitor, days_pass, database, count):
    play_scenario(visitor.press("Starta match"))
    days_pass(30)
    with database.read() as session:
        rows = session.exec(
            select(RevisionTally.drawn, RevisionTally.answered, RevisionTally.solved)
        )
        drawn, answered, solved = map(sum, zip(*rows, strict=True))
    assert (count(GameRow), drawn, answered, solved) == (0, 1, 1, 1)


def test_a_classs_own_scenario_is_in_no_count_of_use(visitor, new_visitor, database):
    lesson = Class(write_own(visitor.open("/lektion"), OWN_TEXT), new_visitor)
    assert play_scenario(lesson.join()) == OWN_TEXT
    with database.read() as session:
        assert set(session.exec(select(UseCount.kind))) == {"class", "lesson", "match"}


def test_forgotten_uploads_and_all_that_has_expired_go_too(
    admin, database, clock, days_pass, count
):
    keep_upload(database, "glömd.csv", b"scenario", ImportOptions(), clock())
    admin.http.post("/admin/administratorer", data={"email": "ny@example.org"})
    admin.http.post("/ga-med", data={"code": "fel"})
    days_pass(0)
    assert all(map(count, (Upload, Login, OneTimeLink, Tries)))
    days_pass(15)
    assert count(Upload, Login, OneTimeLink, Tries) == 0


def test_a_table_that_comes_back_in_the_last_moment_keeps_its_match(
    lesson, new_visitor, database, clock
):
    tables = [lesson.join(), new_visitor().press("Starta match")]
    clock.advance(days=30)
    cutoff = retention.Cutoffs(*[clock() - timedelta(days=30)] * 2)
    with database.read() as session:
        games, lessons = (
            retention.idle_games(session, cutoff),
            retention.idle_lessons(session, cutoff),
        )
    assert len(games) == len(lessons) == 1
    for table in tables:
        table.press("Dra scenario")
    with database.write() as session:
        retention.delete_idle_games(session, games, cutoff)
        retention.delete_idle_lessons(session, lessons, cutoff)
    assert [table.reload().status for table in tables] == [200, 200]


def test_several_workers_share_more_than_one_batch(app, lesson, visitor, clock, count):
    for _ in range(2 * retention.GAMES_AT_A_TIME + 1):
        visitor.http.post("/ishavsspelet", data={"players": 2}, follow_redirects=False)
    assert count(GameRow) > 2 * retention.GAMES_AT_A_TIME
    let_days_pass(app, clock, 29)
    clock.advance(days=1)
    with ThreadPoolExecutor() as workers:
        list(workers.map(lambda _: sweep(app.state.site, Event()), range(3)))
    assert count(GameRow, Lesson) == 0


@pytest.mark.database("sqlite")
def test_no_trace_of_a_deleted_lesson_stays_in_the_files(visitor, settings, days_pass):
    visitor.open("/lektion").fill("Lektionens namn (frivilligt)", OWN_TEXT)
    visitor.press("Starta en lektion")

    def traces():
        files = settings.data_dir.glob("beastander.sqlite3*")
        return any(
            OWN_TEXT.encode() in file.read_bytes() for file in files if "shm" not in file.name
        )

    assert traces()
    days_pass(30)
    assert not traces()


def test_the_server_sweeps_at_start(app, database, clock, count, request):
    keep_upload(database, "glömd.csv", b"scenario", ImportOptions(), clock())
    clock.advance(days=15)
    assert count(Upload) == 1
    request.getfixturevalue("address")
    wait_until(lambda: count(Upload) == 0)


def test_the_rounds_go_on_after_one_that_failed(app, monkeypatch, caplog):
    tried = []

    def locked(_session, now):
        tried.append(now)
        raise UnavailableError("database is locked")

    monkeypatch.setattr(retention, "forget_old_uploads", locked)
    monkeypatch.setattr(retention, "SECONDS_BETWEEN_ROUNDS", 0.01)
    with sweeping(app.state.site):
        wait_until(lambda: len(tried) > 1)
    assert "deleting what is old failed" in caplog.text


def test_a_class_keeps_its_lessons_while_it_is_in_use_and_then_goes_with_them(
    visitor, new_visitor, days_pass, count
):
    def left_after(days):
        days_pass(days)
        return [count(SchoolClass), count(Lesson)]

    page = visitor.open("/klass").fill("Klassens namn", "5A").press("Skapa klass").response.url
    visitor.press("Starta lektionen").open(page)
    lesson = Class(visitor, new_visitor, "Starta lektionen")
    assert left_after(175) == [1, 2]
    visitor.open(page)
    assert left_after(175) == [1, 2]
    renewed = lesson.look().page.select_one("[data-lesson-code]")
    lesson.type_code(renewed["data-lesson-code"]).press("Starta match")
    assert left_after(175) == [1, 2]
    assert left_after(6) == [0, 0]


def make_a_class(visitor):
    visitor.open("/klass").fill("Klassens namn", "5A").press("Skapa klass")


def test_a_class_goes_on_the_day_that_its_page_names(app, visitor, clock, count):
    make_a_class(visitor)
    assert "Om ingen använder klassen raderas den 2027-02-28." in visitor.text
    let_days_pass(app, clock, 179)
    assert count(SchoolClass) == 1
    let_days_pass(app, clock, 1)
    assert (f"{clock.now:%Y-%m-%d}", count(SchoolClass)) == ("2027-02-28", 0)


def test_a_start_with_the_clock_a_year_ahead_deletes_nothing(app, visitor, clock, count, caplog):
    make_a_class(visitor)
    visitor.open("/").press("Starta match")
    today = clock.now
    for _wrong_start in range(2):
        clock.advance(days=366)
        let_days_pass(app, clock, 6)
        clock.now = today
        let_days_pass(app, clock, 1)
    assert count(SchoolClass, GameRow) == 2
    assert caplog.text.count("the clock has leapt") == 2


def test_a_class_used_with_the_clock_years_behind_is_not_taken_for_old(app, visitor, clock, count):
    make_a_class(visitor)
    today = clock.now
    clock.advance(days=-800)
    let_days_pass(app, clock, 0)
    visitor.press("Spara")
    clock.now = today
    let_days_pass(app, clock, 0)
    let_days_pass(app, clock, 20)
    assert count(SchoolClass) == 1


def test_a_leap_that_has_lasted_for_a_week_is_believed(app, visitor, clock, count):
    make_a_class(visitor)
    clock.advance(days=366)
    let_days_pass(app, clock, 6)
    assert count(SchoolClass) == 1
    let_days_pass(app, clock, 1)
    assert count(SchoolClass) == 0


def test_a_server_that_is_started_once_a_month_still_deletes(app, visitor, clock, count):
    visitor.press("Starta match")
    for _month in range(3):
        clock.advance(days=31)
        sweep(app.state.site, Event())
    assert count(GameRow) == 0
