"""Play seeded games of Ishavsspelet with random legal moves, and see whether it is fair.

    python benchmarks/ishav_fairness.py [--games 10000] [--deck FILE]

Exits with 1 if a game does not end, a card is never used, or a seat is too far off its share.
"""

import argparse
import sys
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from statistics import median

from app.ishav.deck import SHIPPED_DECK, read_deck
from app.ishav.rules.cards import Deck
from app.ishav.rules.choices import decide, legal_choices
from app.ishav.rules.deal import MIN_PLAYERS, deal, most_players
from app.ishav.rules.events import Laid, Played, Spared
from app.ishav.rules.game import apply, start
from app.ishav.rules.moves import Action
from app.ishav.rules.state import Phase

TOLERANCE = 10  # percentage points


@dataclass
class Tally:
    players: int
    games: int
    unused: set[str]
    unfinished: int = 0
    lengths: list[int] = field(default_factory=list)
    by_seat: Counter[int] = field(default_factory=Counter)
    # The deal picks the starter, so seats are alike. Only this count can show an unfair order.
    by_order: Counter[int] = field(default_factory=Counter)

    def shares(self, wins: Counter[int]) -> list[float]:
        return [100 * wins[place] / self.games for place in range(self.players)]

    @property
    def furthest_off(self) -> float:
        shares = self.shares(self.by_seat) + self.shares(self.by_order)
        return max(abs(share - 100 / self.players) for share in shares)


def simulate(deck: Deck, players: int, games: int) -> Tally:
    names = {animal.name["sv"] for animal in deck.animals}
    tally = Tally(players, games, names | {card.trait.name["sv"] for card in deck.function_cards})
    for seed in range(games):
        _play(deck, Random(f"{players} players, game {seed}"), tally)
    return tally


def _play(deck: Deck, random: Random, tally: Tally) -> None:
    state = start(deal(deck, [""] * tally.players, random))
    events = list(state.events)
    while state.phase is not Phase.OVER:
        choices = [c for c in legal_choices(state) if c.action not in (Action.END, Action.UNDO)]
        if not choices:
            tally.unfinished += 1
            return
        state = apply(state, decide(state, random.choice(choices), random))
        events += state.events
    starter = next(event.starter for event in events if isinstance(event, Spared))
    tally.unused -= {event.animal.name["sv"] for event in events if isinstance(event, Laid)}
    tally.unused -= {event.card.trait.name["sv"] for event in events if isinstance(event, Played)}
    tally.lengths.append(state.moves)
    tally.by_seat[state.winner] += 1
    tally.by_order[(state.winner - starter) % tally.players] += 1


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=10_000, help="for each number of players")
    parser.add_argument("--deck", type=Path, default=SHIPPED_DECK)
    arguments = parser.parse_args()
    deck, failed = read_deck(arguments.deck), False
    for players in range(MIN_PLAYERS, most_players(deck) + 1):
        tally = simulate(deck, players, arguments.games)
        print(f"{players} players, {tally.games} games, {tally.unfinished} unfinished")
        print(f"  moves: median {median(tally.lengths):.0f}, most {max(tally.lengths)}")
        print(f"  cards never used: {', '.join(sorted(tally.unused)) or 'none'}")
        for title, wins in (("by seat", tally.by_seat), ("from the starter", tally.by_order)):
            print(
                f"  wins {title}:", *(f"{share:.1f}%" for share in tally.shares(wins)), flush=True
            )
        failed |= bool(tally.unfinished or tally.unused or tally.furthest_off > TOLERANCE)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
