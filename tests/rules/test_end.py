from app.rules import MAX_MOVES, Action, Reason, Strategy, TimeLimit, history
from tests.helpers.rules import Table


def test_the_first_team_with_twelve_wins():
    table = Table().correct(1, 11).play("creature")
    assert table.winner == 1
    assert table.refusal("next") == Reason.MATCH_OVER


def test_a_score_may_pass_twelve():
    assert Table().correct(1, 11).play("draw solve").answer().play("result").scores == (14, 0)


def test_the_question_and_its_explanation_come_before_the_result():
    table = Table().correct(1, 10).play("draw solve")
    assert table.refusal("result") == Reason.SCENARIO_UNFINISHED
    assert not table.answer().match.over
    assert table.refusal("next") == Reason.MATCH_DECIDED
    assert table.play("result").winner == 1


def test_there_is_no_result_to_show_before_someone_has_twelve():
    assert Table().play("draw solve").answer().refusal("result") == Reason.OUT_OF_ORDER


def test_when_time_runs_out_the_leader_wins():
    assert Table().play("next creature end").winner == 2


def test_when_time_runs_out_equal_scores_are_a_draw():
    assert Table().play("creature next creature end").winner is None


def test_a_match_at_its_limit_can_still_be_finished():
    table = Table().play("next " * (MAX_MOVES - 1)).play("draw")
    assert table.refusal("undo") == Reason.TOO_MANY_MOVES
    assert table.play("solve").answer().play("end").winner == 2


def test_without_cards_there_are_no_creatures():
    assert Table(cardless=True).refusal("creature") == Reason.NO_CARDS


def three_turns_each_without_cards():
    table = Table(cardless=True)
    for _ in range(6):
        table.scenario_turn()
    return table


def test_without_cards_both_teams_get_equally_many_turns_and_the_higher_score_wins():
    table = three_turns_each_without_cards().scenario_turn()
    assert (table.scores, table.match.over) == ((12, 9), False)
    assert table.play("draw fail").answer().play("result").winner == 1


def test_without_cards_the_second_team_can_catch_up_to_a_draw():
    table = three_turns_each_without_cards().scenario_turn().play("draw solve").answer()
    assert table.play("result").winner is None


def test_without_cards_passing_the_last_turn_ends_the_match():
    assert three_turns_each_without_cards().scenario_turn().play("next").winner == 1


def test_without_cards_a_team_that_lost_a_turn_to_wrong_team_is_owed_its_scenario():
    table = Table(cardless=True).scenario_turn().play("switch").scenario_turn()
    for _ in range(5):
        table.scenario_turn()
    assert (table.scores, table.team, table.match.over) == ((12, 9), 2, False)
    assert table.play("draw solve").answer().play("result").scores == (12, 12)


def test_without_cards_a_team_that_passes_at_the_end_gives_up_all_that_it_is_owed():
    table = Table(cardless=True)
    for _ in range(4):
        table.scenario_turn().play("next")
    assert (table.scores, table.winner) == ((12, 0), 1)


def test_without_cards_one_move_hands_over_and_draws_and_one_undo_takes_it_back():
    table = Table(cardless=True).play("draw solve").answer().play("draw")
    assert (table.team, table.scenario) == (2, 2)
    assert [move.action for move in history(table.match)][-2:] == ["next", "draw"]
    assert (table.play("undo").team, table.match.turn.phase) == (1, "revealed")


def test_without_cards_a_cancelled_draw_still_hands_over():
    table = Table(deck=(1,), cardless=True).play("draw solve").answer().play("draw skip")
    assert (table.scores, table.team, table.match.turn.phase) == ((3, 0), 2, "choosing")


def test_when_time_is_up_handing_over_ends_the_match_until_time_is_added():
    table, limit = Table(cardless=True).scenario_turn(), TimeLimit.FINISH_SCENARIO
    table.play("draw solve").answer()
    assert not limit.allows(table.match, Action.DRAW)
    assert not limit.allows(table.match, Action.END)
    assert limit.allows(table.match, Action.NEXT_TURN)
    assert limit.applied_to(table.play("next").match).over
    assert not table.match.over


def test_without_cards_a_correction_takes_no_turn_from_a_team():
    table = Table(cardless=True).scenario_turn().correct(1, 9)
    assert not table.match.over


def test_without_cards_undo_does_not_change_the_strategy_that_the_app_picked():
    table = Table(cardless=True, harder=True).play("draw undo", strategy=Strategy.DIRECT)
    assert table.play("draw", strategy=Strategy.DISTRACT).match.draw.strategy == "direct"


def test_without_cards_the_team_that_has_played_fewer_is_owed_a_scenario():
    table = Table(cardless=True)
    assert table.match.owed_team is None
    assert table.play("draw solve").answer().match.owed_team == 2
    assert table.play("next").match.owed_team == 2
    assert table.play("draw fail").answer().match.owed_team is None
    assert Table().scenario_turn().match.owed_team is None


def test_without_cards_the_last_round_ends_the_match_once_both_have_played_as_many():
    table = Table(cardless=True).play("draw solve").answer().play("draw", last_round=True)
    assert table.play("solve").answer().refusal("draw") == Reason.MATCH_DECIDED
    assert (table.play("result").winner, table.match.scenarios_played) == (None, (1, 1))


def test_without_cards_undo_takes_back_the_call_for_the_last_round():
    table = Table(cardless=True).play("draw solve").answer().play("draw undo", last_round=True)
    assert not table.play("draw solve").answer().play("draw").match.is_ending


def test_without_cards_the_leader_wins_a_match_that_is_ended_before_the_owed_scenario():
    table = Table(cardless=True).play("draw solve").answer().play("end")
    assert (table.winner, table.match.scenarios_played) == (1, (1, 0))


def test_when_a_lessons_time_is_up_the_owed_scenario_may_still_be_drawn():
    match = Table(cardless=True).play("draw solve").answer().match
    assert TimeLimit.FINISH_SCENARIO.allows(match, Action.DRAW)
    assert not TimeLimit.STOP.allows(match, Action.DRAW)
