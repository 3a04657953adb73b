from app.rules import Action, Reason, history, points_by_source
from tests.helpers.rules import RIGHT, WRONG, Table


def test_undo_takes_back_the_latest_move_repeatedly():
    table = Table().play("creature next creature undo")
    assert (table.scores, table.team) == ((1, 0), 2)
    assert (table.play("undo undo").scores, table.team) == ((0, 0), 1)
    assert table.refusal("undo") == Reason.NOTHING_TO_UNDO


def test_undo_takes_back_the_winning_point():
    table = Table().correct(1, 11).play("creature undo")
    assert (table.scores, table.match.over) == ((11, 0), False)


def test_undo_takes_back_ending_the_match():
    assert not Table().play("end undo").match.over


def test_drawing_again_after_undoing_a_draw_gives_the_same_scenario():
    assert Table().play("draw undo draw").scenario == 1


def test_undo_never_buys_a_point():
    table = Table().play("draw fail").answer(WRONG).play("undo").answer(RIGHT)
    assert table.scores == (0, 0)
    assert table.play("undo undo undo draw fail").answer(RIGHT).scores == (0, 0)


def test_nor_does_undo_cost_one():
    assert Table().play("draw fail").answer(RIGHT).play("undo").answer(WRONG).scores == (1, 0)


def test_an_answered_scenario_cannot_be_changed_for_a_new_try():
    table = Table().play("draw fail").answer(WRONG).play("undo undo")
    assert table.refusal("skip") == Reason.ALREADY_ANSWERED


def test_the_other_team_is_not_dealt_a_scenario_whose_answer_was_shown():
    table = Table().play("draw fail").answer(WRONG).play("undo undo undo next draw")
    assert table.scenario == 2


def test_wrong_team_gives_the_turn_with_its_points_to_the_other_team_in_one_move():
    table = Table().play("creature next creature draw solve switch")
    assert (table.scores, table.team, table.scenario) == ((4, 0), 1, 1)
    assert points_by_source(table.match, table.team)[Action.DEFEAT_CREATURE] == 2
    assert table.play("undo").scores == (1, 3)


def test_wrong_team_leaves_corrections_where_they_are():
    assert Table().correct(1, 2).play("creature switch").scores == (2, 1)


def test_wrong_team_never_takes_a_score_below_zero():
    assert Table().play("creature").correct(1, -1).refusal("switch") == Reason.BELOW_ZERO


def test_wrong_team_can_bring_the_winning_point():
    assert Table().correct(2, 11).play("creature switch").winner == 2


def test_either_score_can_be_corrected_by_one():
    assert Table().correct(1, 2).correct(2, 1).correct(1, -1).scores == (1, 1)


def test_a_correction_never_goes_below_zero():
    assert Table().refusal("correct", upwards=False) == Reason.BELOW_ZERO


def test_a_correction_to_twelve_wins():
    assert Table().correct(2, 12).winner == 2


def test_the_history_shows_corrections():
    moves = history(Table().play("creature").correct(1, -1).match)
    assert [(move.action, move.points) for move in moves] == [("creature", 1), ("correct", -1)]
