"""A device remembers its latest games of each kind, so a closed tab or a new start is no loss."""

from contextlib import suppress
from datetime import timedelta
from typing import Generic, Protocol, TypeVar

from fastapi import Response

from app.movelog import Game, MoveLog, NoSuchGameError
from app.movelog.log import Move, Setup
from app.web.visit import PageVisit

_KEEP_LATEST = timedelta(days=14)
_KEEP_EARLIER = timedelta(days=1)  # a school's tablet sees many games that nobody ends
_MOST_GAMES = 4


class _Ending(Protocol):
    @property
    def over(self) -> bool: ...


State = TypeVar("State", bound=_Ending)


class GameCookie(Generic[Setup, State, Move]):
    """The cookie `name` holds the latest game's token, and `name_earlier` those before it."""

    def __init__(self, name: str, games: MoveLog[Setup, State, Move]) -> None:
        self._name = name
        self._earlier = f"{name}_earlier"
        self._log = games

    def remember(
        self, visit: PageVisit, response: Response, game: Game[Setup, State, Move]
    ) -> Response:
        """A finished game, opened by Back or from a link, does not displace a running one."""
        tokens = self._tokens(visit)
        if game.token not in (tokens if game.state.over else tokens[:1]):
            others = [other for other in self.games(visit) if other.token != game.token]
            running_first = sorted([game, *others], key=lambda each: each.state.over)
            tokens = [each.token for each in running_first[:_MOST_GAMES]]
            if tokens[1:]:
                visit.set_cookie(response, self._earlier, ".".join(tokens[1:]), _KEEP_EARLIER)
        visit.set_cookie(response, self._name, tokens[0], _KEEP_LATEST)
        return response

    def games(self, visit: PageVisit) -> list[Game[Setup, State, Move]]:
        """The latest first."""
        found = []
        for token in self._tokens(visit):
            with suppress(NoSuchGameError):
                found.append(self._log.load(visit.database, token))
        return found

    def running(self, visit: PageVisit) -> list[Game[Setup, State, Move]]:
        return [game for game in self.games(visit) if not game.state.over]

    def latest(self, visit: PageVisit) -> Game[Setup, State, Move] | None:
        return next(iter(self.games(visit)), None)

    def _tokens(self, visit: PageVisit) -> list[str]:
        cookies = visit.request.cookies
        tokens = [cookies.get(self._name, ""), *cookies.get(self._earlier, "").split(".")]
        return list(dict.fromkeys(filter(None, tokens)))[:_MOST_GAMES]
