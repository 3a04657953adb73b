"""The device remembers its game, so a closed tab is no loss."""

from datetime import timedelta

from fastapi import Response

from app.ishav.log import GAMES, IshavGame
from app.movelog import NoSuchGameError
from app.site import PageVisit

_COOKIE = "ishav"
_KEEP = timedelta(days=14)


def remember_game(visit: PageVisit, response: Response, game: IshavGame) -> Response:
    visit.set_cookie(response, _COOKIE, game.token, _KEEP)
    return response


def latest_game(visit: PageVisit) -> IshavGame | None:
    try:
        return GAMES.load(visit.database, visit.request.cookies.get(_COOKIE, ""))
    except NoSuchGameError:
        return None
