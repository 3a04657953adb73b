from itertools import pairwise

from app.rules import Reason, history, scenarios_met
from tests.helpers.rules import WRONG, Table


def deal(table, count):
    dealt = []
    for _ in range(count):
        dealt.append(table.play("draw").scenario)
        table.play("fail").answer(WRONG).play("next")
    return dealt


def test_no_scenario_comes_twice_until_the_set_is_used_up():
    assert deal(Table(deck=(7, 3, 5)), 4) == [7, 3, 5, 7]


def test_a_used_up_set_never_gives_the_same_scenario_twice_running():
    assert all(one != two for one, two in pairwise(deal(Table(deck=(1, 2)), 7)))


def test_the_only_scenario_left_comes_again():
    assert deal(Table(deck=(1,)), 2) == [1, 1]


def test_the_app_sets_no_limit_of_eight_scenarios():
    assert len(set(deal(Table(deck=tuple(range(1, 21))), 20))) == 20


def test_changing_scenario_is_free():
    table = Table().play("creature draw skip")
    assert (table.scenario, table.scores, table.team) == (2, (1, 0), 1)


def test_a_scenario_is_changed_only_before_it_is_judged():
    assert Table().play("draw solve").refusal("skip") == Reason.SCENARIO_UNFINISHED


def test_a_skipped_scenario_is_never_dealt_again():
    table = Table(deck=(1, 2, 3)).play("draw skip undo")
    assert 1 not in deal(table, 6)


def test_undo_never_brings_a_skipped_scenario_back():
    table = Table().play("draw switch skip undo")
    assert table.scenario == 2
    assert table.play("undo").scenario is None


def test_undo_stops_short_of_an_earlier_showing_of_a_skipped_scenario():
    table = Table(deck=(1, 2)).scenario_turn().scenario_turn().play("draw skip")
    table.play("undo " * 5)
    assert table.refusal("undo") == Reason.NOTHING_TO_UNDO


def test_a_skipped_scenario_is_in_neither_the_history_nor_the_end():
    table = Table(deck=(1, 2)).scenario_turn().scenario_turn().play("draw skip")
    assert scenarios_met(table.match) == [2]
    assert 1 not in [move.revision for move in history(table.match)]


def test_with_nothing_to_replace_it_the_draw_is_cancelled():
    table = Table(deck=(1,)).play("creature draw switch skip")
    assert (table.scenario, table.team, table.scores) == (None, 2, (0, 1))
    assert table.refusal("draw") == Reason.DECK_EMPTY
