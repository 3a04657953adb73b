from app.rules import Action, Reason, Team, history, points_by_source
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


def test_wrong_team_can_leave_the_creatures_point_with_the_team_that_forgot_to_hand_over():
    table = Table().play("creature draw solve switch", leaves_creature=True)
    assert (table.scores, table.team) == ((1, 2), 2)
    assert points_by_source(table.match, Team.ONE)[Action.DEFEAT_CREATURE] == 1
    assert table.play("switch").scores == (3, 0)


def test_the_team_that_takes_over_may_then_defeat_a_creature_of_its_own():
    table = Table().correct(2, 10).play("creature switch", leaves_creature=True)
    assert table.play("creature").scores == (1, 11)


def test_a_cancelled_draw_leaves_the_creatures_point_where_wrong_team_left_it():
    table = Table(deck=(1,)).play("creature draw switch skip", leaves_creature=True)
    assert (table.scores, table.team, table.scenario) == ((1, 0), 2, None)


def test_an_answer_that_was_undone_needs_no_ticks_to_stand_again():
    assert Table().play("draw fail").answer(RIGHT).play("undo").answer(()).scores == (1, 0)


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
