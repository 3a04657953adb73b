"""What happens on the board: the deal, a card that is played, and the end of a turn."""

from dataclasses import replace
from random import Random

from app.rules.board.cards import Creature, Deck, Effect, EffectCard, EffectKind, ScenarioCard
from app.rules.board.moves import BoardMove, Play, Step, Sum, Zone
from app.rules.board.plays import winning_plays
from app.rules.board.state import (
    NEIGHBOURS,
    POOLS,
    SCENARIO_SQUARES,
    Board,
    BoardSetup,
    after_steps,
    discards_for,
    start,
)
from app.rules.challenge import Bonus
from app.rules.moves import Team

FIRST_POOL = 5  # the team that does not start gets one more
FULL_POOL = 8

_REFILLED_FROM = {Zone.PILE: Zone.DISCARDS, Zone.SCENARIO_PILE: Zone.SCENARIO_DISCARDS}


class _Dealer:
    """Moves cards, and notes each step for the move that will be stored."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.move = BoardMove()

    def put(self, *steps: Step) -> None:
        self.board = after_steps(self.board, steps)
        self.move = replace(self.move, steps=self.move.steps + steps)

    def discard(self, card: int) -> None:
        self.put(Step(card, discards_for(self.board.cards[card])))

    def take(self, pile: Zone, to: int | Zone) -> None:
        if not self.board.zones[pile]:
            self._shuffle(pile)
        if cards := self.board.zones[pile]:
            self.put(Step(cards[0], to))

    def draw(self, team: Team, count: int = 1) -> None:
        for _ in range(min(count, FULL_POOL - len(self.board.pool(team)))):
            self.take(Zone.PILE, POOLS[team])

    def deal_scenario_cards(self) -> None:
        for card in self.board.squares:
            if card is not None:
                self.discard(card)
        for square in SCENARIO_SQUARES:
            self.take(Zone.SCENARIO_PILE, square)

    def act(self, effect: Effect, team: Team, squares: list[int]) -> None:
        cards = [card for square in squares if (card := self.board.squares[square]) is not None]
        match effect.kind:
            case EffectKind.DRAW:
                self.draw(team, effect.amount)
            case EffectKind.RAISE:
                self.move = replace(self.move, raised=effect.amount)
            case EffectKind.TURN:
                self.move = replace(self.move, turned=tuple(cards))
            case EffectKind.MOVE:
                self.put(Step(cards[0], squares[1]))
            case EffectKind.SWAP:
                self.put(Step(cards[0], squares[1]), Step(cards[1], squares[0]))
            case EffectKind.RETURN:
                self.put(Step(cards[0], POOLS[team]))

    def _shuffle(self, pile: Zone) -> None:
        # Shuffle the whole deck and pick the discards from it, so that their order does not matter.
        order = list(range(len(self.board.cards)))
        shuffles = self.move.shuffles + 1
        Random(f"{self.board.setup.seed}/{self.board.shuffles + shuffles}").shuffle(order)
        discards = self.board.zones[_REFILLED_FROM[pile]]
        self.put(*(Step(card, pile) for card in order if card in discards))
        self.move = replace(self.move, shuffles=shuffles)


def deal(
    deck: Deck, seed: int, characters: tuple[Bonus | None, Bonus | None], starter: Team
) -> BoardSetup:
    setup = BoardSetup(deck, seed, characters)
    dealer = _Dealer(start(setup, easier=False))
    dealer.deal_scenario_cards()
    dealer.draw(starter, FIRST_POOL)
    dealer.draw(starter.other, FIRST_POOL + 1)
    return replace(setup, deal=dealer.move)


def play_effect_card(board: Board, team: Team, play: Play) -> BoardMove:
    card, dealer = board.cards[play.card], _Dealer(board)
    assert isinstance(card, EffectCard)
    dealer.discard(play.card)
    dealer.act(card.effect, team, [square for square in play[1:] if square is not None])
    return replace(dealer.move, play=play)


def lay_creature(board: Board, team: Team, play: Play, won_by: Sum) -> BoardMove:
    """Lays a creature. Its challenge is already judged, so its own effect cannot change that."""
    creature, dealer = board.cards[play.card], _Dealer(board)
    assert isinstance(creature, Creature)
    assert play.square is not None
    dealer.put(Step(play.card, play.square))
    if creature.effect and not board.easier:
        dealer.act(creature.effect, team, [square for _, square in NEIGHBOURS[play.square]])
    challenged = board.card_on(play.target)
    if isinstance(board.cards[challenged], Creature):
        dealer.discard(challenged)
    return replace(dealer.move, play=play, won_by=won_by)


def take_scenario_card(board: Board, square: int | None) -> BoardMove:
    return BoardMove((Step(board.card_on(square), Zone.SCENARIO_DISCARDS),))


def end_turn(board: Board, team: Team, *, swap: int | None) -> BoardMove:
    dealer = _Dealer(board)
    if swap is not None:
        dealer.discard(swap)
    dealer.draw(team)
    dealt_anew = _needs_a_new_deal(replace(dealer.board, raised=0), team.other)
    if dealt_anew:
        dealer.deal_scenario_cards()
    return replace(dealer.move, dealt_anew=dealt_anew)


def _needs_a_new_deal(board: Board, next_team: Team) -> bool:
    """Whether to deal anew, so that a team can always reach a scenario with a creature alone."""
    if not board.squares_with(ScenarioCard):
        return True
    has_a_creature = any(isinstance(board.cards[card], Creature) for card in board.pool(next_team))
    return has_a_creature and not any(winning_plays(board, next_team, ScenarioCard))
