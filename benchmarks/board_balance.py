"""Plays seeded matches on the board, to show what a deck is like to play with.

python -m benchmarks.board_balance [MATCHES [DECK]]

Looking ahead is slow, so those pairings play a quarter as many matches.
"""

import sys
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from statistics import median

from app import rules
from app.matches.board.deck import read_board_deck
from app.rules import Action, Choice, Phase, Strategy, Team
from app.rules.board.cards import Creature, Deck
from app.rules.board.outcomes import deal
from app.rules.board.plays import winning_plays
from app.rules.challenge import Bonus
from app.rules.legality import PLAYS_A_CARD

SOLVED, ANSWERED_RIGHT = 0.85, 0.7
KEY = rules.AnswerKey(required=("right",))
WORTH = {Action.DEFEAT_CREATURE: 1, Action.DRAW: 2 * SOLVED + ANSWERED_RIGHT}


def after(match: rules.Match, choice: Choice) -> rules.Match:
    return rules.apply(match, rules.decide(match, choice, KEY))


def _legal_choices(match: rules.Match) -> list[Choice]:
    return [
        Choice(action, play=play)
        for action in PLAYS_A_CARD
        for play in rules.legal_plays(match, action)
    ]


def careless(match: rules.Match, random: Random) -> Choice | None:
    """Makes any legal move, and so may miss a step."""
    choices = _legal_choices(match)
    return random.choice(choices) if choices else None


def beginner(match: rules.Match, random: Random) -> Choice | None:
    """Ignores effect cards and duels, and passes if no scenario card can be challenged."""
    plays = rules.legal_plays(match, Action.DRAW)
    return Choice(Action.DRAW, play=random.choice(plays)) if plays else None


def orderly(match: rules.Match, random: Random) -> Choice | None:
    """Takes every step of the turn that it can, with any card."""
    for action in PLAYS_A_CARD:
        if plays := rules.legal_plays(match, action):
            return Choice(action, play=random.choice(plays))
    return None


def looks_ahead(match: rules.Match, random: Random) -> Choice | None:
    """Tries each legal move, and sees what it leaves for itself and for the other team."""
    choices = _legal_choices(match)
    random.shuffle(choices)
    return max(choices, key=lambda choice: _worth(match, choice), default=None)


def _worth(match: rules.Match, choice: Choice) -> float:
    then, team = after(match, choice), match.turn.team
    scoring = [
        action for action in WORTH if action is choice.action or not rules.refusal(then, action)
    ]
    exposed = any(winning_plays(then.board, team.other, Creature))
    return sum(map(WORTH.get, scoring)) - 0.5 * exposed + 0.1 * len(then.board.pool(team))


@dataclass
class Figures:
    turns: list[int] = field(default_factory=list)
    scenarios: list[int] = field(default_factory=list)
    longest_wait: int = 0  # turns in a row with no scenario
    counts: Counter = field(default_factory=Counter)
    cards_played: set[int] = field(default_factory=set)

    def share(self, part: object, whole: object = "matches") -> float:
        return self.counts[part] / self.counts[whole]


def play(deck: Deck, players: tuple, matches: int) -> Figures:
    """Team 1 is the first player. Who starts alternates, and the characters are random."""
    figures = Figures()
    for seed in range(matches):
        random, starter = Random(seed), Team(seed % 2 + 1)
        characters = random.sample(list(Strategy), 2)
        board = deal(deck, seed, tuple(Bonus(1, each) for each in characters), starter)
        match = rules.start(rules.Setup(tuple(range(40)), starter, board=board))
        while not match.over:  # one that never ended would be refused at rules.MAX_MOVES
            match = after(match, _next(match, players[match.turn.team - 1], random, figures))
        _count(figures, match, characters)
    return figures


def _next(match: rules.Match, player, random: Random, figures: Figures) -> Choice:
    match match.turn.phase:
        case Phase.CHOOSING if choice := player(match, random):
            figures.cards_played.add(choice.play.card)
            if choice.action is Action.DRAW:
                figures.cards_played.add(match.board.card_on(choice.play.target))
            return choice
        case Phase.JUDGING:
            return Choice(Action.SOLVE if random.random() < SOLVED else Action.FAIL)
        case Phase.NAMING:
            right = random.random() < ANSWERED_RIGHT
            return Choice(Action.ANSWER, types=("right" if right else "wrong",))
    if match.is_last_turn:
        return Choice(Action.SHOW_RESULT)
    return Choice(Action.NEXT_TURN, keeps_pool=True)


def _count(figures: Figures, match: rules.Match, characters: list[Strategy]) -> None:
    moves = rules.history(match)
    actions = Counter(move.action for move in moves)
    figures.longest_wait = max(figures.longest_wait, _longest_wait(moves))
    turns, winner = actions[Action.NEXT_TURN] + 1, match.leader
    # A last turn that a creature wins has no time for a scenario.
    full_turns = turns - (match.turn.draw is None)
    figures.turns.append(turns)
    figures.scenarios.append(actions[Action.DRAW])
    figures.counts.update(
        {
            "matches": 1,
            "full turns": full_turns,
            "no scenario": full_turns - actions[Action.DRAW],
            "new deals": sum(bool(move.board and move.board.dealt_anew) for move in moves),
            "creatures": actions[Action.DEFEAT_CREATURE],
            "starter wins": winner is match.setup.starter,
            "first player wins": winner is Team.ONE,
            ("won", characters[winner - 1]): 1,
        }
    )
    figures.counts.update(("played", each) for each in characters)


def _longest_wait(moves: list[rules.Move]) -> int:
    longest, wait, drew = 0, 0, False
    for move in moves:
        drew = drew or move.action is Action.DRAW
        if move.action is Action.NEXT_TURN:
            wait, drew = 0 if drew else wait + 1, False
            longest = max(longest, wait)
    return longest


def main(matches: int = 2000, own_deck: Path | None = None) -> None:
    deck, fewer = read_board_deck(own_deck), max(matches // 4, 20)
    for name, players, count in (
        ("Beginner against beginner", (beginner, beginner), matches),
        ("Orderly against orderly", (orderly, orderly), matches),
        ("Looking ahead against orderly", (looks_ahead, orderly), fewer),
        ("Looking ahead against careless", (looks_ahead, careless), fewer),
    ):
        figures = play(deck, players, count)
        print(f"{name}: {figures.counts['matches']} matches ended")
        print(f"  turns, median and most: {median(figures.turns):g}, {max(figures.turns)}")
        print(f"  scenarios, median: {median(figures.scenarios):g}")
        print(f"  creatures defeated, mean: {figures.share('creatures'):.1f}")
        print(f"  turns with no scenario: {figures.share('no scenario', 'full turns'):.1%}")
        print(f"  longest run of them: {figures.longest_wait}")
        print(f"  new deals, mean: {figures.share('new deals'):.1f}")
        print(f"  cards that were played: {len(figures.cards_played)} of {len(deck.cards())}")
        print(f"  the starter wins: {figures.share('starter wins'):.1%}")
        print(f"  the first-named player wins: {figures.share('first player wins'):.1%}")
        for each in Strategy:
            print(f"  {each} wins: {figures.share(('won', each), ('played', each)):.1%}")


if __name__ == "__main__":
    main(*(read(text) for read, text in zip((int, Path), sys.argv[1:], strict=False)))
