"""What to tell a table whose tap came from a page that the game has left behind."""

from collections.abc import Callable
from typing import Any

from app.i18n import _
from app.movelog.log import Game, Move


def notice_unless_repeated(
    game: Game[Any, Any, Move], seen: int, is_repeat: Callable[[Move], bool]
) -> str | None:
    """None for a double tap or a retry: it has counted, and the new screen says it all."""
    if game.last_move and game.moves == seen + 1 and is_repeat(game.last_move):
        return None
    return _("Sidan låg efter, så det trycket räknades inte. Så här står det nu.")


def notice_of_stale_tap(game: Game[Any, Any, Any], seen: int, action: str) -> str | None:
    """Public since 1.0.0, for a game whose moves are told apart by `action` alone."""
    return notice_unless_repeated(game, seen, lambda move: move.action == action)
