import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.helpers.library import add_set, scenario

HTMX = {"HX-Request": "true"}


@pytest.mark.database("sqlite", "postgresql")
def test_a_turn_ends_on_the_answer_its_explanation_and_the_points(table):
    number = table.press("Vi besegrade en varelse", "Dra scenario").scenario[-2]
    table.press("Lyckades").tick("Fysiskt").press("Svara")
    assert (table.heading, table.scores) == ("Bra ingripet!", [4, 0])
    for shown in (
        "Bra ingripet! +2 poäng",
        "Rätt svar! +1",
        f"Knuff nummer {number} gör ont.",
        "Direkt aktion Säg stopp.",
        f"Fråga nummer {number}?",
        "Dra ett spelkort",
    ):
        assert shown in table.text
    assert table.press("Nästa lags tur").heading == "Lag Måne, er tur!"


def test_a_wrong_answer_is_told_what_it_missed_and_what_was_not_there(table):
    table.press("Dra scenario", "Misslyckades").tick("Materiellt").press("Svara")
    assert "Fanns med: Fysiskt" in table.text
    assert "Fanns inte med: materiellt. Kan också vara: verbalt." in table.text


def test_no_page_holds_the_answer_until_the_team_has_answered(table):
    pages = [table.press(label).response.text for label in ("Dra scenario", "Lyckades")]
    pages.append(table.follow("Matchens historik").response.text)
    assert not [page for page in pages if re.search("gör ont|Säg stopp|Fråga nummer", page)]


def test_the_judging_screen_gives_both_teams_the_test(table):
    table.press("Dra scenario")
    for line in ("Är svaret tryggt?", "olika? Då lyckades det", "hämta en vuxen räknas alltid"):
        assert line in table.text


def test_an_empty_answer_is_asked_about(table):
    table.press("Dra scenario", "Lyckades", "Svara")
    assert "Kryssa i minst en ruta" in table.text
    assert table.tick("Fysiskt").press("Svara").scores == [3, 0]


def test_every_screen_of_a_turn_names_the_team(table):
    table.press("Nästa lags tur")
    assert "Lag Måne Er tur" in table.press("Dra scenario").text
    assert "Lag Måne Er tur" in table.press("Lyckades").text
    assert "Lag Måne Er tur" in table.tick("Fysiskt").press("Svara").text


def test_undo_says_what_it_will_take_back(table):
    assert "Ångra" not in table.buttons
    assert "Ångra Besegrade en varelse" in table.press("Vi besegrade en varelse").text
    assert table.press("Ångra").scores == [0, 0]


def test_wrong_team_moves_the_points(table):
    assert table.press("Vi besegrade en varelse", "Fel lag?", "Lag Måne").scores == [0, 1]


def test_a_correction_to_twelve_asks_first_then_wins(table):
    table.press(*["+1 Lag Måne"] * 12)
    assert (table.scores, table.result) == ([0, 11], None)
    assert table.press("Ja, ge poängen").result == "2"


def test_the_history_lists_the_moves_that_stand(table):
    table.press("Vi besegrade en varelse", "−1 Lag Sol", "Nästa lags tur", "Ångra")
    text = table.follow("Matchens historik").text
    assert "Lag Sol Besegrade en varelse +1 Lag Sol Rättade poängen −1" in text
    assert "Lämnade över" not in text


def test_the_end_shows_the_points_the_scenarios_and_whom_to_talk_to(table):
    skipped = table.press("Dra scenario").scenario
    met = table.press("Byt scenario").scenario
    table.press("Lyckades").tick("Fysiskt").press("Svara", "Avsluta matchen")
    assert (table.result, table.heading) == ("1", "Lag Sol vann!")
    for shown in ("Lyckade ingripanden 2 0", met, f"Fråga nummer {met[-2]}?", "116 111"):
        assert shown in table.text
    assert skipped not in table.text


def test_equal_scores_at_the_end_are_a_draw(table):
    assert table.press("Avsluta matchen").result == "draw"


def test_talking_to_someone_is_one_tap_away_and_the_match_is_still_there(table):
    text = table.press("Dra scenario").scenario
    assert "116 111" in table.follow("Prata med någon").text
    assert table.follow("Tillbaka till matchen").scenario == text


def test_the_harder_variant_asks_for_the_symbol_first(visitor):
    visitor.tick("Svårare variant").press("Starta match", "Dra scenario")
    assert not visitor.page.select("[data-scenario]")
    assert "Använd distraktion" in visitor.press("Distraktion").text


def test_without_cards_nothing_mentions_cards_and_the_app_picks_the_strategy(database, table):
    table.open("/").tick("Spela utan kort", "Svårare variant")
    screens = [table.press(label).text for label in ("Starta match", "Dra scenario", "Lyckades")]
    screens.append(table.tick("Fysiskt").press("Svara").text)
    screens += [table.press(label).text for label in ("Avsluta matchen", "Ja, avsluta nu")]
    assert "Använd " in screens[1]
    assert not re.search("kort|karaktär|varelse|Stoppis", " ".join(screens), re.IGNORECASE)


def test_htmx_is_answered_with_the_new_screen_and_no_redirect(table):
    table.press("Vi besegrade en varelse", headers=HTMX)
    assert (table.response.history, table.scores, table.page.html) == ([], [1, 0], None)


@pytest.mark.database("sqlite", "postgresql")
def test_the_same_form_sent_twenty_times_at_once_scores_once(table):
    requests = [table.request_for("+1 Lag Sol") for _ in range(20)]
    with ThreadPoolExecutor(20) as pool:
        answers = list(pool.map(table.http.send, requests))
    assert {(table.show(answer).status, *table.scores) for answer in answers} == {(200, 1, 0)}
    assert table.reload().scores == [1, 0]


def test_a_page_from_before_is_told_so_and_shown_the_present(table):
    old = table.request_for("Vi besegrade en varelse")
    table.press("Nästa lags tur").show(table.http.send(old))
    assert (table.scores, table.heading) == ([0, 0], "Lag Måne, er tur!")
    assert "det trycket räknades inte" in table.text


def test_an_illegal_move_is_refused_with_its_reason_and_a_way_on(table):
    table.press("Dra scenario")
    table.show(table.http.post(table.response.url, data={"seen": 1, "action": "next"}))
    assert table.status == 409
    assert "Gör klart scenariot först." in table.text
    assert table.press("Lyckades").scores == [2, 0]


@pytest.mark.parametrize(
    "form",
    [
        {},
        {"seen": "x", "action": "draw"},
        {"seen": 0, "action": "win"},
        {"seen": 0, "action": "draw", "types": "x"},
    ],
)
def test_a_broken_form_gets_a_friendly_page_that_leads_back(table, form):
    table.show(table.http.post(table.response.url, data=form))
    assert (table.status, table.heading) == (400, "Formuläret gick inte att läsa")
    assert table.follow("Tillbaka till matchen").scores == [0, 0]


@pytest.mark.parametrize("token", ["x" * 22, "kort", "%00"])
def test_an_unknown_match_gets_a_friendly_page(visitor, token):
    visitor.open(f"/match/{token}")
    assert (visitor.status, visitor.heading) == (404, "Vi hittar inte spelet")


def test_a_table_that_skips_every_scenario_is_told_so_and_may_start_anew(table):
    table.press("Dra scenario", *["Byt scenario"] * 4)
    assert "Ni har bytt bort alla scenarier" in table.text
    assert "nyss bytts bort" in table.follow("Ny match").press("Starta match").text
    assert table.press("Starta match", "Dra scenario").scenario


def test_the_mistaken_and_the_accepted_types_are_two_sentences(database, visitor):
    add_set(database, [scenario(accepted=("psychological",))])
    visitor.open("/").press("Starta match", "Dra scenario", "Lyckades")
    hint = visitor.tick("Verbalt").press("Svara").page.select_one("p.hint:has(strong)")
    assert " ".join(hint.text.split()) == "Fanns inte med: verbalt. Kan också vara: psykiskt."


def test_a_wrong_answer_after_a_solved_scenario_faults_only_the_types(table):
    table.press("Dra scenario", "Lyckades").tick("Materiellt").press("Svara")
    assert (table.heading, table.scores) == ("Bra ingripet!", [2, 0])
    assert "Den var klurig!" in table.text


def test_an_answer_of_only_accepted_types_is_nearly_right(database, visitor):
    add_set(database, [scenario(accepted=("psychological",))])
    visitor.open("/").press("Starta match", "Dra scenario", "Lyckades")
    assert visitor.tick("Psykiskt").press("Svara").scores == [2, 0]
    assert "Nästan rätt! Psykiskt Ni hittade det Fanns också: Fysiskt" in visitor.text


def test_wrong_team_asks_whose_the_creature_was(table):
    table.press("Vi besegrade en varelse", "Dra scenario", "Fel lag?")
    assert (table.heading, table.scores) == ("Vilket lag besegrade varelsen?", [1, 0])
    assert table.press("Lag Sol", "Lyckades").scores == [1, 2]
    assert table.press("Ångra", "Ångra", "Fel lag?", "Lag Måne").scores == [0, 1]


def test_the_answer_lists_no_points_that_were_not_won(table):
    table.press("Dra scenario", "Lyckades").tick("Materiellt").press("Svara")
    assert [points.text for points in table.page.select(".earned")] == ["+2 poäng"]


def test_an_answer_that_is_final_cannot_be_changed(table):
    table.press("Dra scenario", "Lyckades").tick("Materiellt").press("Svara", "Ångra")
    assert table.field("Materiellt").has_attr("checked")
    assert table.field("Materiellt").find_parent("fieldset").has_attr("disabled")


def test_a_tool_that_cannot_be_used_says_why(table):
    assert "Ångra Det finns inget att ångra." in table.text
    assert "Avsluta matchen Gör klart scenariot först." in table.press("Dra scenario").text


def test_without_cards_the_answer_leads_straight_to_the_other_teams_scenario(table):
    table.open("/").tick("Spela utan kort").press("Starta match", "Dra scenario", "Lyckades")
    table.tick("Fysiskt").press("Svara", "Dra scenario")
    assert "Lag Måne Er tur" in table.text
    assert table.press("Lyckades").scores == [3, 2]


def test_another_correction_or_answer_from_a_second_tab_is_not_taken_for_a_repeat(table):
    def is_told(request):
        return "Sidan låg efter" in table.show(table.http.send(request)).text

    table.press("Vi besegrade en varelse")
    same, *others = map(table.request_for, ["+1 Lag Sol", "−1 Lag Sol", "+1 Lag Måne"])
    table.press("+1 Lag Sol")
    assert [is_told(request) for request in (same, *others)] == [False, True, True]
    other = table.press("Dra scenario", "Lyckades").tick("Verbalt").request_for("Svara")
    same = table.untick("Verbalt").tick("Fysiskt").request_for("Svara")
    assert [is_told(request) for request in (same, same, other)] == [False, False, True]
