"""Limiting wrong codes. Once a device is blocked, its tries no longer count against its school."""

from datetime import timedelta

from fastapi import Response

from app.movelog import is_token, new_token
from app.web.throttle import Throttle
from app.web.visit import PageVisit

_BY_DEVICE = Throttle("wrong codes by device", 10, timedelta(minutes=1))
_BY_ADDRESS = Throttle("wrong codes by address", 200, timedelta(minutes=2))
_DEVICE_COOKIE = "tries"


def must_wait(visit: PageVisit) -> bool:
    with visit.database.read() as session:
        by_device = _BY_DEVICE.wait(session, _device(visit), visit.now)
        return bool(by_device or _BY_ADDRESS.wait(session, visit.client_address, visit.now))


def count_wrong_code(visit: PageVisit, response: Response) -> Response:
    device = _device(visit)
    with visit.database.write_keyed() as session:
        _BY_DEVICE.count(session, device, visit.now)
        _BY_ADDRESS.count(session, visit.client_address, visit.now)
    visit.set_cookie(response, _DEVICE_COOKIE, device, _BY_ADDRESS.window)
    return response


def _device(visit: PageVisit) -> str:
    device = visit.request.cookies.get(_DEVICE_COOKIE, "")
    return device if is_token(device) else new_token()
