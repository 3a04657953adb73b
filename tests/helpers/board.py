"""A board with few cards on it, played straight on the rules; and the board's pages, by button."""

import json
from dataclasses import replace

from app import rules
from app.matches.log import MATCHES
from app.rules import Strategy, Team
from app.rules.board.cards import Creature, Deck, Effect, EffectCard, EffectKind, ScenarioCard
from app.rules.board.moves import BoardMove, Play, Step, Zone
from app.rules.board.state import BoardSetup
from tests.helpers.rules import Table

NAME = {"sv": "Kortet"}


def creature(*numbers, symbol=Strategy.DIRECT, **powers):
    """One number stands for all four."""
    return Creature(NAME, "stenbums", numbers * (4 // len(numbers)), symbol, **powers)


def scenario_card(*numbers, symbols=(Strategy.COOPERATE,) * 4):
    return ScenarioCard(NAME, "park", numbers * (4 // len(numbers)), symbols)


def effect(kind, amount=0):
    return Effect(EffectKind(kind), amount)


def effect_card(kind, amount=0):
    return EffectCard(NAME, effect(kind, amount))


def board_setup(squares, one=(), two=(), pile=(), discards=(), characters=(None, None)):
    """Eight spare scenario cards lie in their pile. Squares count from 0, five to a row."""
    zones = {
        Zone.POOL_1: one,
        Zone.POOL_2: two,
        Zone.PILE: pile,
        Zone.DISCARDS: discards,
        Zone.SCENARIO_PILE: [scenario_card(1) for _ in range(8)],
    }
    places = [*squares.items(), *((zone, card) for zone in zones for card in zones[zone])]
    kinds = (Creature, EffectCard, ScenarioCard)
    places.sort(key=lambda place: kinds.index(type(place[1])))
    deck = Deck(*(tuple(card for _, card in places if type(card) is kind) for kind in kinds))
    steps = tuple(Step(number, to) for number, (to, _) in enumerate(places))
    return BoardSetup(deck, 1, characters, BoardMove(steps))


def start_arranged(database, like, now, squares, harder=False, **cards):
    """The address of a new match, set up as the one at `like`, on a board that a test lays out."""
    setup = MATCHES.load(database, like.rpartition("/")[2]).setup
    play = replace(setup.play, board=board_setup(squares, **cards), harder=harder)
    with database.write() as session:
        game = MATCHES.start(session.connection(), replace(setup, play=play), now)
    return f"/match/{game.token}"


class BoardTable(Table):
    def __init__(self, squares, *, easier=False, harder=False, deck=(1, 2, 3), **cards):
        super().__init__(deck, easier=easier, harder=harder, board=board_setup(squares, **cards))

    def tap(self, card, square=None, target=None):
        number = next(n for n, each in enumerate(self.board.cards) if each is card)
        return Play(number, square, target)

    def lay(self, action, *tapped):
        return self.play(action, play=self.tap(*tapped))

    def may(self, action, *tapped):
        return self.tap(*tapped) in rules.legal_plays(self.match, rules.Action(action))

    @property
    def board(self):
        return self.match.board

    def on(self, square):
        card = self.board.squares[square]
        return None if card is None else self.board.cards[card]

    def pool(self, team):
        return [self.board.cards[card] for card in self.board.pool(Team(team))]

    def zone(self, zone):
        return [self.board.cards[card] for card in self.board.zones[zone]]


def press(table, selector):
    """Buttons on the board may read alike, so this picks one by where it is."""
    button = table.page.select_one(f"main {selector}")
    button.string = "The chosen one"
    return table.press("The chosen one")


def taps_for_best_move(prompts):
    """The values of the buttons that play a card, for the earliest step of the turn that can."""
    prompts = json.loads(prompts)
    for step in ("effect", "creature", "draw"):
        for key, prompt in sorted(prompts.items(), key=lambda item: -len(item[0])):
            if "-" in key and prompt["marks"][0][1] != "chosen":
                continue  # follows a tap on the target, and leads to the same squares
            for action in (prompt["confirm"], *(mark[2] for mark in prompt["marks"])):
                if action.startswith(step):
                    return [
                        *dict.fromkeys([f"choose-{key.split('-')[0]}", f"choose-{key}"]),
                        action,
                    ]
    return []


def cards(table, within):
    return [card["data-card"] for card in table.page.select(f"{within} [data-card]")]
