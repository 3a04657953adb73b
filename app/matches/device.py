"""The device remembers its running match, so a closed tab is no loss."""

from datetime import timedelta

from fastapi import Response

from app.matches.log import MATCHES, MatchGame
from app.matches.seat import seat_of
from app.movelog import NoSuchGameError
from app.site import PageVisit

_COOKIE = "match"
_KEEP = timedelta(days=14)


def remember_match(visit: PageVisit, response: Response, game: MatchGame) -> Response:
    visit.set_cookie(response, _COOKIE, game.token, _KEEP)
    return response


def latest_match(visit: PageVisit) -> MatchGame | None:
    try:
        return MATCHES.load(visit.database, visit.request.cookies.get(_COOKIE, ""))
    except NoSuchGameError:
        return None


def running_match(visit: PageVisit) -> MatchGame | None:
    game = latest_match(visit)
    if game is None:
        return None
    seat = seat_of(visit.database, game)
    return None if (seat.settle(game.state) if seat else game.state).over else game
