"""A game's secret address: making one, replacing it, and giving it up for good."""

import re
import secrets
from collections.abc import Collection

from sqlmodel import Session, col, delete

from app.db import among
from app.db.tables.movelog import GameRow

_TOKEN = re.compile(r"[A-Za-z0-9_-]{22}")


def new_token() -> str:
    return secrets.token_urlsafe(16)


def is_token(text: str) -> bool:
    return bool(_TOKEN.fullmatch(text))


def replace_address(session: Session, game_id: int) -> str:
    """The old address stops working at once, on every worker."""
    game = session.get_one(GameRow, game_id)
    game.token = new_token()
    return game.token


def delete_games(session: Session, ids: Collection[int]) -> None:
    session.exec(delete(GameRow).where(among(col(GameRow.id), ids)))
