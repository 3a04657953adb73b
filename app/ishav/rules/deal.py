"""The deal. It copies the cards that a game can reach, so a changed deck alters no game."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from app.ishav.rules.cards import Advantage, Animal, Deck, Effect, FunctionCard
from app.ishav.rules.moves import Reason, RefusedError

MIN_PLAYERS = 2
MAX_PLAYERS = 4
ANIMALS_EACH = 5
FUNCTION_CARDS_EACH = 2
FUNCTION_CARDS = 8


@dataclass(frozen=True, slots=True)
class Player:
    name: str
    animals: tuple[Animal, ...]
    function_cards: tuple[FunctionCard, ...] = ()


@dataclass(frozen=True, slots=True)
class Setup:
    """The players sit clockwise. A seat is an index into them."""

    players: tuple[Player, ...]
    pile: tuple[Animal, ...] = ()
    advantages: tuple[Advantage, ...] = ()
    real_dice: bool = False
    small_deck: bool = False


def most_players(deck: Deck) -> int:
    return min(MAX_PLAYERS, len(deck.animals) // ANIMALS_EACH)


def deal(
    deck: Deck,
    names: Sequence[str],
    random: Random,
    *,
    real_dice: bool = False,
    small_deck: bool = False,
) -> Setup:
    """A small deck has five animals a player and no pile, the least that the rulebook allows."""
    seats = len(names)
    if not MIN_PLAYERS <= seats <= most_players(deck):
        raise RefusedError(Reason.NUMBER_OF_PLAYERS)
    animals = random.sample(deck.animals, len(deck.animals))
    dealt, rest = animals[: seats * ANIMALS_EACH], animals[seats * ANIMALS_EACH :]
    cards = random.sample(deck.function_cards, seats * FUNCTION_CARDS_EACH)
    draws = 0 if small_deck else sum(card.trait.effect is Effect.DRAW_ANIMAL for card in cards)
    players = tuple(
        Player(name, tuple(dealt[seat::seats]), tuple(cards[seat::seats]))
        for seat, name in enumerate(names)
    )
    return Setup(players, tuple(rest[:draws]), deck.advantages, real_dice, small_deck)
