"""A scenario card deals a scenario from its own place, where the deck and the order allow."""

import pytest

from app.db.tables.library import Place
from app.library.lists import in_use
from app.matches.board.deck import read_board_deck
from app.rules.board.cards import Deck
from tests.helpers.board import creature, press, scenario_card
from tests.helpers.lesson import Class
from tests.helpers.library import add_set, scenario

IN_THE_PARK = {"Scenario 1", "Scenario 2"}


@pytest.fixture(autouse=True)
def cards_of_the_park(app, database, visitor):
    places = ["park", "park", "", *["canteen"] * 17]
    numbered = enumerate(places, start=1)
    add_set(database, [scenario(n, text=f"Scenario {n}", place=place) for n, place in numbered])
    app.state.board_deck = Deck((creature(9),) * 20, (), (scenario_card(1),) * 8)


def start(table):
    return table.tick("På skärmen").press("Starta match")


def challenge(table):
    press(press(table, "[data-pool] button"), "[data-square] .open:not(.duel)")
    if table.page.select("[data-square]"):  # the square has several targets
        press(table, "[data-square] button")
    return table.scenario


def play_on(table):
    return table.press("Lyckades").tick("Fysiskt").press("Svara", "Nästa lags tur")


@pytest.mark.database("sqlite", "postgresql")
def test_the_cards_place_comes_first_and_then_a_scenario_that_names_none(visitor):
    table = start(visitor.open("/"))
    assert {challenge(table), challenge(play_on(table))} == IN_THE_PARK
    assert challenge(play_on(table)) == "Scenario 3"


def test_a_replacement_is_from_the_same_place(visitor):
    table = start(visitor.open("/"))
    assert {challenge(table), table.press("Byt scenario").scenario} == IN_THE_PARK


def test_a_scenario_that_is_new_to_the_table_goes_before_one_from_the_right_place(visitor):
    table = start(visitor.open("/"))
    assert {challenge(table), challenge(play_on(table))} == IN_THE_PARK
    assert challenge(start(table.open("/"))) == "Scenario 3"


def test_a_lesson_whose_tables_have_their_own_orders_follows_the_card(new_visitor):
    form = new_visitor("/lektion").tick("Olika vid varje bord")
    table = start(Class(form, new_visitor).type_code())
    assert {challenge(table), challenge(play_on(table))} == IN_THE_PARK


def test_a_lesson_with_the_same_order_at_every_table_keeps_it(new_visitor):
    lesson = Class(new_visitor("/lektion"), new_visitor)
    on_screen, with_the_box = start(lesson.type_code()), lesson.join()
    for _turn in range(3):
        assert challenge(on_screen) == with_the_box.press("Dra scenario").scenario
        play_on(on_screen)
        play_on(with_the_box)


def test_every_shipped_scenario_card_shows_one_of_the_sites_places(database):
    with database.read() as session:
        places = {place.key for place in in_use(session, Place)}
    assert {card.picture for card in read_board_deck().scenario_cards} <= places
