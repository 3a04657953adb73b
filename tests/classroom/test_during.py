from tests.helpers.lesson import Class, play_scenario, queries
from tests.helpers.visitor import words


def bar(table):
    return words(table.page.select_one("#lesson-bar"))


def poll(visitor):
    address = visitor.page.select_one("[data-poll]")["hx-get"]
    return visitor.http.get(address, headers={"HX-Request": "true"})


def test_the_overview_shows_each_tables_scores_turn_and_scenario(lesson):
    lesson.join().press("Vi besegrade en varelse", "Nästa lags tur")
    text = lesson.join().press("Dra scenario", "Lyckades").scenario
    first, second = map(words, lesson.look().page.select("[data-table]"))
    assert lesson.facilitator.scores == [1, 0, 2, 0]
    assert ("Bord 1" in first, "Nu spelar Lag Måne" in first) == (True, True)
    assert text in second


def test_the_overviews_next_poll_drops_a_scenario_that_the_class_has_left_out(teacher, clock):
    lesson = teacher.lesson()
    text = lesson.join().press("Dra scenario").scenario
    assert text in lesson.look().text
    address = lesson.facilitator.page.select_one("[data-poll]")["hx-get"]
    assert lesson.facilitator.http.get(address).status_code == 204
    clock.advance(seconds=1)
    teacher.leave_out("rast", "buss")
    reply = lesson.facilitator.http.get(address)
    assert (reply.status_code, text in reply.text) == (200, False)


def test_a_table_calls_for_the_facilitator_with_one_tap(lesson):
    table = lesson.join().press("Kalla på spelledaren")
    assert "Kallar på dig" in lesson.look().text
    assert "Kallar på dig" not in lesson.order("Klart").text
    assert "Kalla på spelledaren" in table.reload().buttons


def test_a_tap_refused_during_a_pause_keeps_its_ticks_and_no_form_goes_stale(lesson):
    table = lesson.join().press("Dra scenario", "Lyckades").tick("Fysiskt", "Verbalt")
    lesson.order("Pausa alla bord")
    assert (table.press("Svara").scores, "Titta upp!" in bar(table)) == ([2, 0], True)
    lesson.order("Fortsätt spela")
    assert table.press("Svara").scores == [3, 0]


def test_the_facilitator_warns_that_time_is_nearly_out(lesson):
    table = lesson.join()
    lesson.order("Varna: snart slut")
    assert "Tiden är snart slut." in poll(table).text
    assert table.press("Vi besegrade en varelse").scores == [1, 0]


def test_time_never_ends_a_match_without_the_facilitator(form, new_visitor, clock):
    lesson = Class(form.fill("Speltid i minuter (frivillig)", "30"), new_visitor)
    clock.advance(hours=1)
    table = lesson.join()
    clock.advance(minutes=10)
    assert "20 minuter kvar" in lesson.look().text
    clock.advance(hours=1)
    assert "Tiden har gått" in lesson.look().text
    assert table.press("Vi besegrade en varelse").result is None


def test_at_the_end_the_leader_wins_and_no_table_can_undo_it(lesson):
    leading, level = lesson.join().press("Vi besegrade en varelse"), lesson.join()
    lesson.order("Avsluta lektionen")
    assert poll(level).headers["HX-Refresh"] == "true"
    assert (leading.press("Ångra").result, leading.scores) == ("1", [1, 0])
    assert level.press("Dra scenario").result == "draw"
    assert ("Ångra" in leading.buttons, "Spela igen" in leading.text) == (False, False)


def test_at_the_end_a_scenario_in_progress_may_be_finished(lesson):
    table = lesson.join().press("Dra scenario")
    lesson.order("Avsluta lektionen")
    table.press("Lyckades").tick("Fysiskt").press("Svara")
    assert ("gör ont" in table.text, "Nästa lags tur" in table.buttons) == (True, False)
    assert (table.press("Visa resultatet").result, table.scores) == ("1", [3, 0])


def test_a_second_press_closes_abandoned_tables(lesson):
    table = lesson.join().press("Dra scenario")
    assert "Oavgjort" in lesson.order("Avsluta lektionen", "Stäng alla bord").text
    assert (table.press("Lyckades").result, table.scores) == ("draw", [0, 0])
    assert "Fortsätt matchen" not in table.open("/").text
    assert "Lektionen är slut" in lesson.type_code().text


def test_ending_by_mistake_loses_nothing(lesson):
    table = lesson.join().press("Vi besegrade en varelse")
    lesson.order("Avsluta lektionen", "Öppna lektionen igen")
    assert table.press("Nästa lags tur").scores == [1, 0]


def test_a_stray_table_is_removed_and_can_be_taken_back(lesson):
    stray = lesson.join()
    assert lesson.look().follow("Hantera bord 1").press("Ta bort bordet").scores == []
    assert "tagit bort bordet" in bar(stray.press("Vi besegrade en varelse"))
    assert lesson.order("Ta tillbaka bord 1").scores == [0, 0]


def test_a_removed_tables_page_says_so_and_takes_it_back(lesson):
    lesson.join()
    address = lesson.look().follow("Hantera bord 1").response.url
    page = lesson.facilitator.press("Ta bort bordet").open(address)
    assert "Bordet är borttaget" in page.text
    assert not {"Flytta matchen", "Ta bort bordet"} & set(page.buttons)
    assert page.press("Ta tillbaka bord 1").scores == [0, 0]


def test_a_lesson_closed_to_new_tables_lets_its_own_play_again(lesson):
    table = lesson.join()
    met = play_scenario(table)
    lesson.order("Stäng för nya bord")
    assert "stängt lektionen för nya bord" in lesson.type_code().text
    first_match = table.press("Avsluta matchen").request_for("Ångra")
    table.follow("Spela igen").press("Starta match", "Dra scenario")
    assert ("Bord 1" in bar(table), table.scenario == met) == (True, False)
    assert lesson.look().scores == [0, 0]
    assert table.http.send(first_match).status_code == 409


def test_a_match_moves_to_another_tablet_once(lesson):
    old = lesson.join().press("Dra scenario", "Lyckades")
    page = lesson.look().follow("Hantera bord 1").press("Flytta matchen").page
    code = page.select_one("[data-move-code]")["data-move-code"]
    new = lesson.type_code(code)
    assert (new.scores, new.scenario) == ([2, 0], old.scenario)
    assert (old.tick("Fysiskt").press("Svara").status, lesson.type_code(code).status) == (404, 422)
    assert (old.heading, old.page.select("main a[href='/']")) == ("Matchen är inte kvar här", [])
    assert new.tick("Fysiskt").press("Svara").scores == [3, 0]


def test_a_poll_that_finds_no_change_is_one_query(lesson, database):
    table = lesson.join()
    for visitor in (table, lesson.look()):
        with queries(database) as asked:
            assert poll(visitor).status_code == 204
        assert len(asked) == 1
    table.press("Vi besegrade en varelse")
    assert (poll(table).status_code, poll(lesson.facilitator).status_code) == (204, 200)


def test_the_overviews_queries_do_not_grow_with_the_tables(form, new_visitor, database):
    lesson = Class(form.tick("Olika vid varje bord"), new_visitor)
    counts = []
    for tables in (1, 7):
        for _ in range(tables):
            lesson.join().press("Dra scenario")
        database.cache_scope = object()  # as on a worker that has seen none of them
        with queries(database) as asked:
            lesson.look()
        counts.append(len(asked))
    assert counts[0] == counts[1]


def test_a_stale_overview_neither_reopens_nor_resumes_a_lesson_that_has_ended(lesson, new_visitor):
    link = lesson.look().page.select_one("[data-private-link]")["href"]
    saw_playing = new_visitor(link)
    lesson.order("Pausa alla bord")
    saw_paused = new_visitor(link)
    lesson.order("Avsluta lektionen", "Stäng alla bord")
    for page in (saw_playing.press("Pausa alla bord"), saw_paused.press("Fortsätt spela")):
        assert page.heading == "Lektionen är slut"
        assert "det trycket räknades inte" in page.text


def test_reopening_lets_a_table_go_on_that_had_seen_its_result(lesson):
    table = lesson.join().press("Dra scenario")
    lesson.order("Avsluta lektionen")
    assert table.press("Lyckades").tick("Fysiskt").press("Svara", "Visa resultatet").result == "1"
    lesson.order("Öppna lektionen igen")
    assert table.reload().press("Dra scenario", "Lyckades").scores == [3, 2]


def test_the_facilitator_may_choose_how_all_tables_play(form, new_visitor):
    lesson = Class(form.tick("Spela utan kort"), new_visitor)
    table = lesson.type_code()
    assert not table.page.select("[name=way]")
    assert "Vi besegrade en varelse" not in table.press("Starta match").buttons
    assert "Bord 1 Spela utan kort" in lesson.look().text


def test_no_player_or_facilitator_takes_the_site_wide_lock(
    form, new_visitor, database, monkeypatch
):
    monkeypatch.delattr(type(database), "write")
    lesson = Class(form, new_visitor)
    assert lesson.type_code("FELFEL").status == 422
    table = lesson.join().press("Kalla på spelledaren")
    page = lesson.order("Klart", "Pausa alla bord").follow("Hantera bord 1").press("Flytta matchen")
    assert lesson.type_code(page.page.select_one("[data-move-code]")["data-move-code"]).scores
    assert "Matchen har flyttats" in page.reload().text
    assert table.reload().status == 404
    assert form.open("/klass").fill("Klassens namn", "5A").press("Skapa klass").heading == "5A"
    assert form.press("Starta lektionen").heading == "Väntar på borden"
