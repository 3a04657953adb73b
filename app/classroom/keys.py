"""Who controls a lesson: a device that holds its key, in a cookie and never in an address bar."""

from base64 import urlsafe_b64encode
from datetime import timedelta
from hashlib import sha256

from fastapi import Response
from sqlalchemy import bindparam
from sqlmodel import Session, col, select

from app.db.tables.classroom import Lesson
from app.i18n import _
from app.movelog import is_token
from app.web.problems import ProblemError
from app.web.visit import PageVisit

_COOKIE = "lessons"
_KEEP = timedelta(days=365)
_MOST_KEYS = 20
_BY_HANDLE = select(Lesson).where(Lesson.handle == bindparam("handle"))


def key_from(handle: str, seed: str) -> str:
    return urlsafe_b64encode(sha256(f"{handle} {seed}".encode()).digest()[:16]).decode().rstrip("=")


def keys_on_device(visit: PageVisit) -> list[str]:
    keys = visit.request.cookies.get(_COOKIE, "").split(".")
    return [key for key in keys[:_MOST_KEYS] if is_token(key)]


def hand_over_control(visit: PageVisit, lesson: Lesson) -> Response:
    response = visit.redirect("overview", handle=lesson.handle)
    keys = list(dict.fromkeys([lesson.key, *keys_on_device(visit)]))
    visit.set_cookie(response, _COOKIE, ".".join(keys[:_MOST_KEYS]), _KEEP)
    return response


def lessons_on_device(visit: PageVisit, session: Session) -> list[Lesson]:
    query = select(Lesson).where(col(Lesson.key).in_(keys_on_device(visit)))
    return list(session.exec(query.order_by(col(Lesson.id).desc())))


def find_lesson(session: Session, handle: str) -> Lesson:
    lesson = is_token(handle) and session.exec(_BY_HANDLE, params={"handle": handle}).first()
    if not lesson:
        raise no_such_lesson()
    return lesson


def controlled_lesson(visit: PageVisit, session: Session, handle: str) -> Lesson:
    lesson = find_lesson(session, handle)
    if lesson.key not in keys_on_device(visit):
        advice = _("Är du spelledare? Öppna lektionens privata länk på den här enheten.")
        raise ProblemError(403, _("Den här sidan är spelledarens"), advice)
    return lesson


def no_such_lesson() -> ProblemError:
    advice = _("Den kan ha tagits bort, eller fått en ny länk. Fråga spelledaren.")
    return ProblemError(404, _("Vi hittar inte lektionen"), advice)
