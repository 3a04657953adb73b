"""Small games for the rule tests: few cards, and real dice so that a test names each face."""

from random import Random

import pytest

from app.ishav.deck import read_deck
from app.ishav.rules.cards import Animal, AnimalType, Trait
from app.ishav.rules.choices import decide
from app.ishav.rules.deal import Player, Setup
from app.ishav.rules.game import apply, start
from app.ishav.rules.moves import Action, Move, RefusedError
from app.ishav.rules.state import Phase

DECK = read_deck()
CARDS = {card.picture: card for card in (*DECK.animals, *DECK.function_cards)}

# Against a plain animal: a roll that misses, and a hit of 5 with a defence that fails.
MISS = 6
BLOW = (5, 6)


def animal(power=5, *traits, type=AnimalType.LAND, hits=(2, 3, 5), defends=(1,)):  # noqa: A002
    return Animal(
        name={"sv": f"Djur {power}"},
        fact={},
        picture="unknown",
        type=type,
        power=power,
        hits=hits,
        defends=defends,
        traits=traits,
    )


def trait(effect, **values):
    return Trait({"sv": effect.value}, effect, **values)


def seated(*hands, cards=None, **options):
    """`cards` holds the names of the function cards, by seat."""
    players = tuple(
        Player(name, tuple(hand), tuple(CARDS[card] for card in (cards or {}).get(seat, ())))
        for seat, (name, hand) in enumerate(zip(("Ali", "Bo", "Cleo", "Dan"), hands, strict=False))
    )
    return Setup(players, **{"real_dice": True, **options})


def meeting(*hands, **options):
    """Seat 0 is about to attack seat 1, each with the first animal of its hand."""
    state = start(seated(*hands, **options))._replace(phase=Phase.LAY, attacker=0, defender=1)
    return lay(lay(state))


def make(state, action, seed=0, **details):
    return apply(state, decide(state, Move(action, **details), Random(seed)))


def lay(state, card=0):
    return make(state, Action.LAY, seat=state.turn, card=card)


def play(state, seat, card=0):
    return make(state, Action.PLAY, seat=seat, card=card)


def roll(state, *faces):
    for face in faces:
        state = make(state, Action.ROLL, faces=(face,))
    return state


def go_on(state):
    return make(state, Action.NEXT_MEETING)


def undo(state):
    return make(state, Action.UNDO)


def powers(state):
    return [seat.fighter.power if seat.fighter else None for seat in state.seats]


def refusal(step, *arguments, **details):
    with pytest.raises(RefusedError) as refused:
        step(*arguments, **details)
    return refused.value.reason
