"""The log of moves. It knows no game: a game's state is its moves, replayed by its rules."""

from app.movelog.addresses import delete_games, is_token, new_token, replace_address
from app.movelog.log import Game, MoveLog, NoSuchGameError, StaleMoveError

__all__ = [
    "Game",
    "MoveLog",
    "NoSuchGameError",
    "StaleMoveError",
    "delete_games",
    "is_token",
    "new_token",
    "replace_address",
]
