"""What a site reads from files as it starts."""

from dataclasses import dataclass
from typing import Self

from app.ishav.deck import read_deck
from app.ishav.rules.cards import Deck as IshavDeck
from app.matches.board.deck import read_board_deck
from app.paths import STATIC
from app.rules.board.cards import Deck as BoardDeck
from app.settings import Settings
from app.web.assets import Assets


@dataclass(frozen=True)
class SiteFiles:
    assets: Assets
    board_deck: BoardDeck
    ishav_deck: IshavDeck

    @classmethod
    def read(cls, settings: Settings) -> Self:
        decks = read_board_deck(settings.board_deck), read_deck(settings.ishav_deck)
        return cls(Assets(STATIC), *decks)
