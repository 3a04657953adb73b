"""A device remembers its latest game of each kind, so a closed tab is no loss."""

from datetime import timedelta
from typing import Generic

from fastapi import Response

from app.movelog import Game, MoveLog, NoSuchGameError
from app.movelog.log import Move, Setup, State
from app.web.visit import PageVisit

_KEEP = timedelta(days=14)


class GameCookie(Generic[Setup, State, Move]):
    def __init__(self, name: str, games: MoveLog[Setup, State, Move]) -> None:
        self._name = name
        self._games = games

    def remember(
        self, visit: PageVisit, response: Response, game: Game[Setup, State, Move]
    ) -> Response:
        visit.set_cookie(response, self._name, game.token, _KEEP)
        return response

    def latest(self, visit: PageVisit) -> Game[Setup, State, Move] | None:
        try:
            return self._games.load(visit.database, visit.request.cookies.get(self._name, ""))
        except NoSuchGameError:
            return None
