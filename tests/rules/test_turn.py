import pytest

from app.rules import Reason, Strategy, Team, strategies_tried
from tests.helpers.rules import WRONG, Table


def test_the_winner_of_rock_paper_scissors_starts():
    assert Table(starter=Team.TWO).team == 2


def test_defeating_a_creature_gives_one_point():
    assert Table().play("creature").scores == (1, 0)


def test_a_team_defeats_at_most_one_creature_a_turn():
    assert Table().play("creature").refusal("creature") == Reason.CREATURE_DEFEATED


def test_no_creature_can_be_defeated_once_a_scenario_is_drawn():
    table = Table().play("draw")
    assert table.refusal("creature") == Reason.SCENARIO_UNFINISHED
    assert table.play("solve").answer().refusal("creature") == Reason.OUT_OF_ORDER


def test_a_team_challenges_at_most_one_scenario_a_turn():
    assert Table().play("draw solve").answer().refusal("draw") == Reason.OUT_OF_ORDER


def test_stepping_in_successfully_gives_two_points_and_failing_none():
    assert Table().play("draw solve").scores == (2, 0)
    assert Table().play("draw fail").scores == (0, 0)


def test_the_types_of_violence_are_asked_whatever_the_outcome():
    assert Table().play("draw fail").answer().scores == (1, 0)


def test_a_turn_gives_at_most_four_points():
    assert Table().play("creature draw solve").answer().scores == (4, 0)


def test_a_team_may_pass():
    table = Table().play("next")
    assert (table.team, table.scores) == (2, (0, 0))


@pytest.mark.parametrize(
    ("ticked", "points"),
    [
        (("physical",), 1),
        (("physical", "verbal"), 1),
        (("verbal",), 0),
        (("physical", "material"), 0),
        (WRONG, 0),
    ],
)
def test_a_right_answer_holds_every_required_type_and_nothing_outside_the_accepted(ticked, points):
    assert Table().play("draw fail").answer(ticked).scores == (points, 0)


def test_an_empty_answer_is_not_scored():
    assert Table().play("draw solve").refusal("answer") == Reason.EMPTY_ANSWER


@pytest.mark.parametrize("so_far", ["draw", "draw solve"])
@pytest.mark.parametrize("action", ["next", "end", "correct"])
def test_a_scenario_is_always_finished(so_far, action):
    assert Table().play(so_far).refusal(action) == Reason.SCENARIO_UNFINISHED


def test_in_the_harder_variant_the_team_names_its_symbol_before_it_sees_the_scenario():
    table = Table(harder=True)
    assert table.refusal("draw") == Reason.STRATEGY_NEEDED
    assert table.play("draw", strategy=Strategy.DISTRACT).match.draw.strategy == "distract"


def test_otherwise_any_strategy_will_do():
    assert Table().play("draw", strategy=Strategy.DISTRACT).match.draw.strategy is None


def test_the_variants_combine():
    table = Table(easier=True, harder=True).play("creature draw solve", strategy=Strategy.DIRECT)
    assert (table.scores, table.match.draw.strategy) == ((3, 0), "direct")


@pytest.mark.parametrize(("verdict", "points"), [("solve", 2), ("fail", 0)])
@pytest.mark.parametrize("strategy", [Strategy.COOPERATE, None])
def test_the_strategy_tried_travels_with_the_verdict_and_changes_no_points(
    verdict, points, strategy
):
    table = Table().play("draw").play(verdict, strategy=strategy)
    assert (table.match.turn.tried, table.scores) == (strategy, (points, 0))
    assert table.answer().match.draw.tried == strategy


def test_a_strategy_counts_as_tried_only_while_its_verdict_stands():
    table = Table(harder=True).play("draw", strategy=Strategy.DIRECT)
    assert not strategies_tried(table.match)
    table.play("solve undo", strategy=Strategy.DIRECT).play("fail", strategy=Strategy.COOPERATE)
    assert strategies_tried(table.match) == {Strategy.COOPERATE: 1}
