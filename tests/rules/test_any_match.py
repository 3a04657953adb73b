"""Random moves and undos, in every variant and with decks small enough to run out."""

from random import Random

import pytest

from app import rules
from app.rules import Action, Choice, Strategy, Team
from tests.helpers.rules import KEY, RIGHT, WRONG, Table

WEIGHTS = {Action.END: 0.02, Action.SKIP: 0.3, Action.SWITCH_TEAM: 0.3, Action.CORRECT: 0.5}


def random_match(seed):
    """Yields (before, move, after)."""
    random = Random(seed)
    deck = tuple(range(1, random.choice((2, 3, 4, 30))))
    variants = {name: random.random() < 0.3 for name in ("easier", "harder", "cardless")}
    match = rules.start(rules.Setup(deck, random.choice(list(Team)), **variants))
    for _ in range(150):
        legal = sorted(rules.legal_actions(match))
        if not legal:
            return
        choice = Choice(
            random.choices(legal, [WEIGHTS.get(action, 1) for action in legal])[0],
            random.choice(list(Strategy)),
            random.choice((RIGHT, WRONG)),
            team := random.choice(list(Team)),
            upwards=not match.scores.of(team) or random.random() < 0.7,
            leaves_creature=random.random() < 0.5,
        )
        move = rules.decide(match, choice, KEY)
        yield match, move, (match := rules.apply(match, move))


@pytest.fixture(scope="module")
def matches():
    played = [list(random_match(seed)) for seed in range(200)]
    made = {move.action for steps in played for _, move, _ in steps}
    assert made == set(Action) - {Action.PLAY_EFFECT}  # which only the board has
    return played


@pytest.fixture(scope="module")
def states(matches):
    return [after for steps in matches for _, _, after in steps]


def test_scores_equal_the_sum_of_their_history(states):
    for match in states:
        summed = tuple(rules.points_by_source(match, team).total() for team in Team)
        assert match.scores == summed
        assert min(summed) >= 0


def test_no_turn_gives_more_than_four_without_corrections(states):
    for match in states:
        points = 0
        for move in rules.history(match):
            points -= move.leaves_creature  # that point was the turn before's
            if move.action is not Action.CORRECT:
                points = 0 if move.action is Action.NEXT_TURN else points + move.points
            assert points <= 4


def test_undo_restores_the_scores_and_the_turn_before(matches):
    for steps in matches:
        for before, move, after in steps:
            if move.action not in (Action.UNDO, Action.SKIP):
                back = rules.apply(after, rules.decide(after, Choice(Action.UNDO)))
                assert (back.scores, back.turn, back.over) == (before.scores, before.turn, False)


def test_every_state_has_a_way_on_to_the_end(states):
    finishing = (Action.SHOW_RESULT, Action.END, Action.FAIL, Action.ANSWER)
    for match in states[::5]:
        for _ in range(3):
            if not match.over:
                action = next(action for action in finishing if not rules.refusal(match, action))
                match = rules.apply(match, rules.decide(match, Choice(action, types=RIGHT), KEY))
        assert match.over


def test_without_cards_a_match_that_is_played_out_gives_both_teams_as_many_scenarios():
    for seed in range(100):
        random, table = Random(seed), Table(cardless=True)
        while not table.match.over:
            table.play("draw", random.choice(("solve", "fail", "switch solve"))).answer()
            table.play("result" if table.match.is_last_turn else "next")
        draws = [move.team for move in rules.history(table.match) if move.action is Action.DRAW]
        assert draws.count(Team.ONE) == draws.count(Team.TWO)


def test_a_skipped_scenario_is_never_on_the_table(states):
    assert not any(match.draw and match.draw.revision in match.skipped for match in states)


def test_a_draw_keeps_its_first_answer(matches):
    for steps in matches:
        for before, move, after in steps:
            if move.action is Action.ANSWER and before.draw.answer:
                assert (move.points, after.draw.answer) == (
                    before.draw.answer.points,
                    before.draw.answer,
                )
