"""Where every card is, and what a recorded move does to that."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace

from app.rules.board.cards import Card, Creature, Deck, EffectCard, ScenarioCard, Side
from app.rules.board.moves import BoardMove, Step, Zone
from app.rules.challenge import Bonus
from app.rules.moves import Strategy, Team

COLUMNS, ROWS = 5, 4
SQUARES = range(COLUMNS * ROWS)  # row by row, from the top left
SCENARIO_SQUARES = (1, 3, 5, 9, 10, 14, 16, 18)
POOLS = {Team.ONE: Zone.POOL_1, Team.TWO: Zone.POOL_2}
_TEAM_OF_POOL = {pool: team for team, pool in POOLS.items()}


def _neighbours(square: int) -> Iterator[tuple[Side, int]]:
    row, column = divmod(square, COLUMNS)
    for side, (down, right) in zip(Side, ((-1, 0), (0, 1), (1, 0), (0, -1)), strict=True):
        if 0 <= row + down < ROWS and 0 <= column + right < COLUMNS:
            yield side, square + down * COLUMNS + right


NEIGHBOURS = tuple(tuple(_neighbours(square)) for square in SQUARES)


@dataclass(frozen=True, slots=True)
class BoardSetup:
    """Stored as it stands: a new field needs a default."""

    deck: Deck
    seed: int  # of every shuffle, so that undo cannot change one
    characters: tuple[Bonus | None, Bonus | None]  # each team's bonus
    deal: BoardMove = field(default_factory=BoardMove)


@dataclass(frozen=True, slots=True)
class Board:
    setup: BoardSetup = field(repr=False)
    cards: tuple[Card, ...] = field(repr=False)
    easier: bool
    squares: tuple[int | None, ...]
    zones: Mapping[Zone, tuple[int, ...]]
    quarter_turns: Mapping[int, int] = field(default_factory=dict)  # by card
    held_by: Mapping[int, Team] = field(default_factory=dict)  # whose pool a card was in last
    raised: int = 0
    shuffles: int = 0

    def pool(self, team: Team) -> tuple[int, ...]:
        return self.zones[POOLS[team]]

    def squares_with(self, kind: type[Card]) -> list[int]:
        return [
            square
            for square, card in enumerate(self.squares)
            if card is not None and isinstance(self.cards[card], kind)
        ]

    def empty_squares(self) -> list[int]:
        return [square for square, card in enumerate(self.squares) if card is None]

    def card_on(self, square: int | None) -> int:
        card = None if square is None else self.squares[square]
        assert card is not None
        return card

    def face(self, card: int, side: Side) -> tuple[int, Strategy]:
        """The number and the symbol that a card shows on one side, as it lies."""
        printed = self.cards[card]
        assert not isinstance(printed, EffectCard)
        index = (side - self.quarter_turns.get(card, 0)) % 4
        symbol = printed.symbol if isinstance(printed, Creature) else printed.symbols[index]
        return printed.numbers[index], symbol


def start(setup: BoardSetup, easier: bool) -> Board:
    """Every card begins among the discards, and the deal shuffles them into the piles."""
    cards = setup.deck.cards()
    zones: dict[Zone, tuple[int, ...]] = dict.fromkeys(Zone, ())
    for number, card in enumerate(cards):
        zones[discards_for(card)] += (number,)
    return apply(Board(setup, cards, easier, (None,) * len(SQUARES), zones), setup.deal)


def discards_for(card: Card) -> Zone:
    return Zone.SCENARIO_DISCARDS if isinstance(card, ScenarioCard) else Zone.DISCARDS


def apply(board: Board, move: BoardMove, *, ends_turn: bool = False) -> Board:
    quarter_turns = {card: board.quarter_turns.get(card, 0) + 1 for card in move.turned}
    board = replace(
        board,
        quarter_turns={**board.quarter_turns, **quarter_turns},
        raised=board.raised + move.raised,
        shuffles=board.shuffles + move.shuffles,
    )
    if ends_turn:
        board = replace(board, raised=0)
    return after_steps(board, move.steps)


def after_steps(board: Board, steps: Iterable[Step]) -> Board:
    squares, zones = list(board.squares), dict(board.zones)
    quarter_turns, held_by = dict(board.quarter_turns), dict(board.held_by)
    for card, to in steps:
        if card in squares:
            squares[squares.index(card)] = None
        for zone, cards in zones.items():
            if card in cards:
                zones[zone] = tuple(other for other in cards if other != card)
        if isinstance(to, Zone):
            zones[to] += (card,)
            quarter_turns.pop(card, None)
            if to in _TEAM_OF_POOL:
                held_by[card] = _TEAM_OF_POOL[to]
        else:
            squares[to] = card
    return replace(
        board, squares=tuple(squares), zones=zones, quarter_turns=quarter_turns, held_by=held_by
    )
