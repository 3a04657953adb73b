"""A device remembers its latest games of each kind, so a closed tab or a new start is no loss."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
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


@dataclass(frozen=True)
class Unfinished(Generic[Setup, State, Move]):
    game: Game[Setup, State, Move]
    started_at: datetime


class GameCookie(Generic[Setup, State, Move]):
    """The cookie `name` holds the latest game's token, and `name_earlier` those before it.

    `name_dismissed` holds those that the set-up page no longer offers. They stay among the
    others, so that a scenario that was swapped away in one is still kept out of the next.
    """

    def __init__(self, name: str, games: MoveLog[Setup, State, Move]) -> None:
        self._name = name
        self._earlier = f"{name}_earlier"
        self._dismissed = f"{name}_dismissed"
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
        if game.token in (dismissed := self._dismissed_tokens(visit)):
            dismissed.remove(game.token)
            visit.set_cookie(response, self._dismissed, ".".join(dismissed), _KEEP_LATEST)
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

    def unfinished(self, visit: PageVisit) -> list[Unfinished[Setup, State, Move]]:
        """The running games that have not been dismissed."""
        games = [g for g in self.running(visit) if g.token not in self._dismissed_tokens(visit)]
        times = self._log.start_times(visit.database, [game.id for game in games]) if games else {}
        return [Unfinished(game, times[game.id]) for game in games if game.id in times]

    def dismiss(self, visit: PageVisit, token: str, then: str) -> Response:
        """`then` is the route of the set-up page."""
        unwanted = {token, *self._dismissed_tokens(visit)}
        dismissed = [each for each in self._tokens(visit) if each in unwanted]
        response = visit.redirect(then, dolt=token)
        visit.set_cookie(response, self._dismissed, ".".join(dismissed), _KEEP_LATEST)
        return response

    def just_dismissed(self, visit: PageVisit) -> str | None:
        token = visit.request.query_params.get("dolt")
        return token if token in self._dismissed_tokens(visit) else None

    def latest(self, visit: PageVisit) -> Game[Setup, State, Move] | None:
        return next(iter(self.games(visit)), None)

    def _dismissed_tokens(self, visit: PageVisit) -> list[str]:
        dismissed = visit.request.cookies.get(self._dismissed, "").split(".")
        return [token for token in self._tokens(visit) if token in dismissed]

    def _tokens(self, visit: PageVisit) -> list[str]:
        cookies = visit.request.cookies
        tokens = [cookies.get(self._name, ""), *cookies.get(self._earlier, "").split(".")]
        return list(dict.fromkeys(filter(None, tokens)))[:_MOST_GAMES]
