"""What to tell a table whose tap came from a page that the game has left behind."""

from typing import Any

from app.movelog.log import Game
from app.web.language import _


def notice_of_stale_tap(game: Game[Any, Any, Any], seen: int, action: str) -> str | None:
    """None for a double tap or a retry: it has counted, and the new screen says it all."""
    if game.last_move and game.moves == seen + 1 and game.last_move.action == action:
        return None
    return _("Sidan låg efter, så det trycket räknades inte. Så här står det nu.")
