"""The class that a teacher is preparing for, remembered from page to page."""

from collections.abc import Sequence
from datetime import timedelta

from fastapi import Response

from app.classroom.keys import LATEST_CLASS_COOKIE
from app.db.tables.classroom import SchoolClass
from app.web.visit import PageVisit

_KEEP = timedelta(days=1)


def remember_class(visit: PageVisit, response: Response, handle: str) -> Response:
    """Remembers the class on this device. An empty handle means that none is chosen."""
    visit.set_cookie(response, LATEST_CLASS_COOKIE, handle, _KEEP if handle else timedelta())
    return response


def latest_class(visit: PageVisit, classes: Sequence[SchoolClass]) -> SchoolClass | None:
    handle = visit.request.cookies.get(LATEST_CLASS_COOKIE)
    return next((each for each in classes if each.handle == handle), None)
