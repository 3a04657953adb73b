"""The match that this device was playing."""

from app.device import GameCookie
from app.matches.log import MATCHES, MatchGame
from app.matches.seat import seat_of
from app.site import PageVisit

_COOKIE = "match"
_device = GameCookie(_COOKIE, MATCHES)
remember_match, latest_match = _device.remember, _device.latest


def running_match(visit: PageVisit) -> MatchGame | None:
    game = latest_match(visit)
    if game is None:
        return None
    seat = seat_of(visit.database, game)
    return None if (seat.settle(game.state) if seat else game.state).over else game
