"""Where a card may go. When in a turn it may be played is for app.rules.legality to say."""

from collections.abc import Iterator
from itertools import permutations, product
from typing import NamedTuple

from app.rules.board.cards import Card, Creature, EffectCard, EffectKind, ScenarioCard
from app.rules.board.moves import Play, Sum
from app.rules.board.state import NEIGHBOURS, Board
from app.rules.challenge import Bonus, sum_of_bonuses
from app.rules.moves import Strategy, Team


class Placing(NamedTuple):
    """A creature, laid beside the card that it challenges."""

    play: Play
    sum: Sum
    symbol: Strategy  # on the challenged side


def challenges(board: Board, team: Team, kind: type[Card]) -> Iterator[Placing]:
    """Every way to lay one of the team's creatures beside a card of that `kind`, won or lost."""
    open_sides = [
        (square, target, side.opposite, *board.face(board.card_on(target), side))
        for target in board.squares_with(kind)
        for side, square in NEIGHBOURS[target]
        if board.squares[square] is None
    ]
    symbols = {symbol for *_side, symbol in open_sides}
    character, effect = board.setup.characters[team - 1], Bonus(board.raised)
    for card in board.pool(team):
        creature = board.cards[card]
        if not isinstance(creature, Creature):
            continue
        bonuses = {
            symbol: sum_of_bonuses(symbol, creature.bonus, character, effect, easier=board.easier)
            for symbol in symbols
        }
        for square, target, own_side, against, symbol in open_sides:
            total = Sum(creature.numbers[own_side], bonuses[symbol], against)
            yield Placing(Play(card, square, target), total, symbol)


def winning_plays(board: Board, team: Team, kind: type[Card]) -> Iterator[Play]:
    return (each.play for each in challenges(board, team, kind) if each.sum.wins)


def effect_plays(board: Board, team: Team) -> Iterator[Play]:
    creatures, scenarios = board.squares_with(Creature), board.squares_with(ScenarioCard)
    for card in board.pool(team):
        effect_card = board.cards[card]
        if not isinstance(effect_card, EffectCard):
            continue
        match effect_card.effect.kind:
            case EffectKind.DRAW | EffectKind.RAISE:
                yield Play(card)
            case EffectKind.TURN:
                yield from (Play(card, square) for square in creatures + scenarios)
            case EffectKind.RETURN:
                yield from (Play(card, square) for square in creatures)
            case EffectKind.MOVE:
                yield from (Play(card, *pair) for pair in product(creatures, board.empty_squares()))
            case EffectKind.SWAP:
                yield from (Play(card, *pair) for pair in permutations(scenarios, 2))
