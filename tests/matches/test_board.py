"""The board's pages without JavaScript, and the printed box."""

import json
from dataclasses import replace

import pytest

from app.matches.log import MATCHES
from app.rules import Strategy
from app.rules.challenge import Bonus
from tests.helpers.board import (
    board_setup,
    cards,
    creature,
    effect,
    effect_card,
    press,
    scenario_card,
    start_arranged,
    taps_for_best_move,
)
from tests.helpers.lesson import Class
from tests.helpers.library import add_set, scenario
from tests.helpers.visitor import words


@pytest.fixture
def table(database, visitor):
    add_set(database, [scenario(number) for number in range(1, 5)])
    return visitor.open("/").tick("På skärmen").press("Starta match")


@pytest.fixture
def arranged(table, database, clock):
    """Starts a match on a board that the test lays out."""

    def start(squares, **options):
        like = table.response.url.path
        return table.open(start_arranged(database, like, clock(), squares, **options))

    return start


def offered(table, within=""):
    return [words(button) for button in table.page.select(f"main {within} button")]


def take_a_step(table):
    if coach := table.page.select_one("[data-prompts]"):
        taps = taps_for_best_move(coach["data-prompts"])
        for value in taps:
            press(table, f"[value={value}]")
        return table if taps else press(table, ".hand-over")
    if "Svara" in table.buttons:
        table.tick("Fysiskt")
    labels = ("Lyckades", "Svara", "Visa resultatet", "Nästa lags tur")
    return table.press(next(label for label in labels if label in table.buttons))


def test_a_match_is_dealt_and_played_to_twelve_by_its_buttons(table):
    assert (len(table.page.select("[data-square]")), cards(table, "[data-square]")) == (
        20,
        ["scenario"] * 8,
    )
    assert [len(cards(table, f"[data-pool='{team}']")) for team in (1, 2)] == [5, 6]
    while not table.result:
        assert "Fel lag?" not in take_a_step(table).text
        assert table.status == 200
    assert max(table.scores) >= 12


def test_only_legal_steps_are_offered_and_each_says_its_sum(arranged):
    strong = creature(5, 5, 1, 5, bonus=Bonus(2, Strategy.COOPERATE))
    table = arranged({1: scenario_card(6, 6, 6, 7)}, one=[strong, creature(1)], two=[creature(9)])
    assert len(offered(table, "[data-pool]")) == 1
    assert "Den varelsen slår inget kort just nu." in table.text
    assert offered(press(table, "[data-pool] button"), "[data-square]") == [
        "Lägg på C1. Utmana Kortet på B1: 5 + 2 slår 6. 5 + 2 slår 6 Scenario",
        "Lägg på B2. Utmana Kortet på B1: 5 + 2 slår 6. 5 + 2 slår 6 Scenario",
    ]
    assert words(table.page.select_one("[data-square=A1]")) == "A1: Tom ruta. 5 + 2 slår inte 7"
    assert press(table, "[data-square=C1] button").scenario
    assert words(table.follow("Matchens historik").page.select_one("li .badge")) == "Kooperation"


def test_a_square_with_several_targets_asks_which(arranged):
    table = arranged({1: scenario_card(4), 7: creature(4)}, one=[creature(5)])
    press(press(table, "[data-pool] button"), "[data-square=B2] button")
    assert offered(table, "[data-square]") == [
        "Utmana Kortet på B1: 5 slår 4. 5 slår 4 Hoppa till scenario",
        "Utmana Kortet på C2: 5 slår 4. 5 slår 4 Besegra +1",
    ]
    assert press(table, "[data-square=C2] button").scores == [1, 0]
    assert "Kortet besegrade Kortet: 5 slår 4." in table.text
    assert (cards(table, "[data-square=B2]"), cards(table, "[data-square=C2]")) == (
        ["creature"],
        [],
    )
    assert cards(table.press("Ångra"), "[data-pool='1']") == ["creature"]


def test_an_effect_card_is_read_before_it_is_played(arranged):
    table = arranged({1: scenario_card(6)}, one=[effect_card("raise", 2), creature(5)])
    assert "Kortet. Effekt: Era varelser får +2" in press(table, "[data-card=effect] button").text
    assert "5 + 2 slår 6" in press(table.press("Spela kortet"), "[data-pool] button").text
    assert "Spelade ett effektkort" in table.follow("Matchens historik").text


def named(name, card):
    return replace(card, name={"sv": name})


def advice(table):
    return words(table.page.select_one(".advice"))


def test_a_newcomer_reads_a_creatures_effect_beside_the_teaching_and_can_put_it_back(arranged):
    table = arranged(
        {1: scenario_card(4)}, one=[named("Älgen", creature(5, effect=effect("draw", 1)))]
    )
    said = advice(press(table, "[data-pool] button"))
    assert "Älgen. Effekt: Dra ett kort. Er siffra måste vara högre än siffran bredvid." in said
    assert not offered(press(table, "[data-pool] button"), "[data-square]")


def test_a_newcomer_who_taps_a_scenario_card_first_is_sent_to_the_creatures(arranged):
    table = arranged({1: scenario_card(4)}, one=[creature(5)])
    prompts = json.loads(table.page.select_one("[data-prompts]")["data-prompts"])
    card = table.page.select_one("[data-card=scenario]")["data-key"]
    assert prompts[card]["tip"] == "Tryck på en av era varelser."


def test_a_square_that_defeats_a_creature_is_told_from_one_that_skips_that_step(arranged):
    table = arranged({0: creature(1), 4: scenario_card(1)}, one=[creature(5)] * 2)

    def steps():
        return [step["class"][0] for step in table.page.select(".turn-steps li")]

    def note(square):
        return words(table.page.select_one(f"[data-square={square}] .note"))

    assert steps() == ["closed", "open", "open"]
    assert "för sent att besegra en varelse" in advice(press(table, "[data-pool] button"))
    assert (note("B1"), note("D1")) == ("Besegra +1", "Hoppa till scenario")
    press(press(table, "[data-square=B1] button"), "[data-pool] button")
    assert (steps(), note("D1")) == (["closed", "done", "open"], "Scenario")


def test_the_harder_variant_says_before_the_placing_which_way_it_will_demand(arranged):
    table = arranged({6: scenario_card(1, symbols=tuple(Strategy))}, one=[creature(5)], harder=True)
    assert "Svårare variant: ni måste ingripa" in advice(press(table, "[data-pool] button"))
    assert words(table.page.select_one("[data-square=C2] .note")) == "Distraktion"


@pytest.mark.parametrize(
    ("card", "told"),
    [
        (effect_card("turn"), "Räven vreds ett kvarts varv."),
        (effect_card("move"), "Räven flyttades till B1."),
        (effect_card("swap"), "Bussen och Parken bytte plats."),
        (effect_card("return"), "Ni fick Räven."),
        (effect_card("draw", 2), "Ni fick Ugglan. Kortpoolen är full, så fler kort får inte"),
        (creature(5, effect=effect("draw", 1)), "besegrade Räven: 5 slår 1. Ni fick Ugglan."),
    ],
)
def test_an_effect_that_acted_is_told(arranged, card, told):
    squares = {0: named("Räven", creature(1)), 4: named("Bussen", scenario_card(9))}
    squares[19] = named("Parken", scenario_card(9))
    table = arranged(
        squares, one=[card, *[creature(1)] * 7], pile=[named("Ugglan", creature(1))] * 2
    )
    press(table, "[data-pool] button")
    while table.page.select_one("[name=seen]")["value"] == "0":
        press(table, ":is([data-confirm], [data-square]) button")
    assert told in advice(table)


def test_the_effect_of_a_creature_that_met_a_scenario_is_told_when_the_board_is_back(arranged):
    turner = creature(5, effect=effect("turn"))
    table = arranged({0: named("Bussen", scenario_card(1))}, one=[turner])
    press(press(table, "[data-pool] button"), "[data-square] button").press("Misslyckades")
    table.tick("Fysiskt").press("Svara", "Nästa lags tur")
    assert "Bussen vreds ett kvarts varv." in advice(table)
    assert table.page.select("[data-square=A1] .was-turned")


def test_a_full_board_is_told_and_dealt_anew(arranged):
    squares = {0: scenario_card(1)} | {square: creature(1) for square in range(1, 20)}
    table = arranged(squares, one=[creature(5)], two=[creature(5)])
    assert "Spelplanen är full." in advice(table)
    assert "Spelplanen blev full. Åtta nya" in advice(table.press("Nästa lags tur"))


def test_a_team_with_no_legal_move_is_told_so_with_one_button(arranged):
    table = arranged({1: scenario_card(9)}, one=[creature(1), effect_card("move")])
    assert "Ni har inget kort som går att spela." in table.text
    assert offered(table) == ["Nästa lags tur"]
    assert "Åtta nya scenariokort" in table.press("Nästa lags tur", "Nästa lags tur").text


def test_a_full_pool_is_asked_whether_to_swap_a_card(arranged):
    table = arranged({1: scenario_card(1)}, one=[creature(2)] * 8, pile=[effect_card("move")])
    assert "Kortpoolen är full." in table.press("Nästa lags tur").text
    assert (offered(table, "[data-pool]"), offered(table, "[data-card]")) == (
        ["Byt ut Kortet"] * 8,
        [],
    )
    assert cards(press(table, "[data-pool] button"), "[data-pool='1']") == ["creature"] * 7 + [
        "effect"
    ]
    table.press("Ångra", "Nästa lags tur", "Behåll alla kort")
    assert (table.heading, cards(table, "[data-pool='1']")) == (
        "Lag Måne, er tur!",
        ["creature"] * 8,
    )


def test_a_double_tap_counts_once_and_another_devices_placement_is_told_so(arranged):
    table = press(arranged({6: creature(1)}, one=[creature(5)]), "[data-pool] button")
    one, another = (table.request_for(label) for label in offered(table, "[data-square]")[:2])
    for request, counts in ((one, True), (one, True), (another, False)):
        table.show(table.http.send(request))
        assert (table.scores, "räknades inte" not in table.text) == ([1, 0], counts)


@pytest.mark.parametrize(
    "action",
    ["draw", "draw-999-99-99", "effect-0", "next-0", "choose-998", "creature-1-2-3-4", "x-1"],
)
def test_a_tap_that_the_page_never_offered_changes_nothing(table, action):
    before = cards(table, "main")
    assert table.http.post(table.response.url, data={"seen": 0, "action": action}).status_code < 500
    assert (cards(table.reload(), "main"), table.page.select_one("[name=seen]")["value"]) == (
        before,
        "0",
    )


def test_only_the_first_turns_of_a_devices_first_match_are_taught(table):
    assert table.page.select(".teaching .pointed-at")
    assert table.press("Nästa lags tur").page.select(".teaching .pointed-at")
    assert not table.press("Nästa lags tur").page.select(".teaching, .pointed-at")
    table.open("/").tick("På skärmen").press("Starta match")
    assert not table.page.select(".teaching, .pointed-at")


def test_the_board_reads_in_english(table):
    table.follow("English")
    assert "A1: Empty square." in table.text
    assert "Tap one of your creatures." in table.text
    prompts = json.loads(table.page.select_one("[data-prompts]")["data-prompts"])
    assert "Tap a square that is lit." in {prompt["text"] for prompt in prompts.values()}


def test_a_stored_match_is_the_same_after_a_restart_with_another_deck(table, app, monkeypatch):
    while sum(table.scores) < 5 or not table.page.select("[data-square]"):
        take_a_step(table)
    before = table.reload().text
    app.state.board_deck = board_setup({}).deck
    monkeypatch.setattr(MATCHES._cache, "get", lambda *_key: None)
    assert table.reload().text == before


def test_a_lesson_mixes_ways_to_play_and_pauses_and_moves_a_match_on_the_board(
    database, new_visitor
):
    add_set(database, [scenario(number) for number in range(1, 5)])
    lesson = Class(new_visitor("/lektion"), new_visitor)
    table = lesson.type_code().tick("På skärmen").press("Starta match")
    assert "Vi besegrade en varelse" in lesson.join().buttons
    while "Nästa lags tur" not in take_a_step(table).buttons or table.scores == [0, 0]:
        pass
    met = table.follow("Matchens historik").page.select_one("p > [lang]").text
    assert met in lesson.debrief().text
    lesson.order("Pausa alla bord")
    assert "Det var paus" in table.follow("Tillbaka till matchen").press("Nästa lags tur").text
    page = lesson.look().follow("Hantera bord 1").press("Flytta matchen").page
    moved = lesson.type_code(page.select_one("[data-move-code]")["data-move-code"])
    assert moved.scores == [3, 0]


def test_the_rules_from_the_screen_are_the_screens_own_with_every_card(table):
    assert table.follow("Regler").heading == "Så spelar ni på skärmen"
    assert "Förstärkning Dra 2 kort." in table.text
    assert table.follow("Tillbaka till matchen").page.select("[data-square]")


def test_the_printed_rule_sheet_has_the_address_the_telling_and_a_failure(visitor):
    sheet = words(visitor.open("/skriv-ut-spelet").page.select_one(".rule-sheet"))
    assert f"Appen finns på http://{visitor.response.url.netloc.decode()}" in sheet
    assert "Berätta hur ni skulle ingripa." in sheet
    assert "Misslyckas ni ligger båda korten kvar." in sheet
    numbers = visitor.page.select(".number > span")
    assert {each.text for each in numbers if each.get("class")} == {"6", "9"}
