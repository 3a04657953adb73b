"""A match played straight on the rules. Every scenario's right answer is RIGHT."""

import pytest

from app import rules
from app.rules import Action, Team

KEY = rules.AnswerKey(required=("physical",), accepted=("verbal",))
RIGHT, WRONG = ("physical",), ("material",)


class Table:
    def __init__(self, deck=(1, 2, 3, 4, 5, 6, 7, 8), **variants):
        self.match = rules.start(rules.Setup(deck, **variants))

    def play(self, *actions, **details):
        for action in " ".join(actions).split():
            move = rules.decide(self.match, rules.Choice(Action(action), **details), KEY)
            self.match = rules.apply(self.match, move)
        return self

    def answer(self, types=RIGHT):
        return self.play("answer", types=types)

    def scenario_turn(self):
        """Three points."""
        return self.play("draw solve").answer().play("next")

    def correct(self, team, points):
        for _ in range(abs(points)):
            self.play("correct", team=Team(team), upwards=points > 0)
        return self

    def refusal(self, action, **details):
        with pytest.raises(rules.IllegalMoveError) as refused:
            self.play(action, **details)
        return refused.value.reason

    @property
    def scores(self):
        return self.match.scores

    @property
    def team(self):
        return self.match.turn.team

    @property
    def scenario(self):
        return self.match.draw and self.match.draw.revision

    @property
    def winner(self):
        assert self.match.over
        return self.match.leader
