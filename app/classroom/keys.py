"""Who controls a lesson or a class: a device that holds a key to it, in a cookie.

A class's key also opens its lessons. A substitute's key runs one lesson, but cannot delete,
rename or share it.
"""

from base64 import urlsafe_b64encode
from datetime import timedelta
from hashlib import sha256

from fastapi import Response
from sqlalchemy import bindparam
from sqlmodel import Session, col, select

from app.db.tables.classroom import Lesson, SchoolClass
from app.i18n import _
from app.movelog import is_token
from app.web.problems import ProblemError, cookies_blocked
from app.web.visit import PageVisit

LESSONS_COOKIE = "lessons"
CLASSES_COOKIE = "classes"  # apart, so that many lessons never push a class out
_KEEP = timedelta(days=365)
_MOST_KEYS = 20
_LESSON = select(Lesson).where(Lesson.handle == bindparam("handle"))


def key_from(handle: str, seed: str) -> str:
    return urlsafe_b64encode(sha256(f"{handle} {seed}".encode()).digest()[:16]).decode().rstrip("=")


def substitute_key(lesson_key: str) -> str:
    """Derived, so that replacing the lesson's link also cancels the substitute's."""
    return key_from("substitute", lesson_key)


def keys_on_device(visit: PageVisit, cookie: str) -> list[str]:
    keys = visit.request.cookies.get(cookie, "").split(".")
    return [key for key in keys[:_MOST_KEYS] if is_token(key)]


def remember_key(visit: PageVisit, response: Response, cookie: str, key: str) -> Response:
    keys = list(dict.fromkeys([key, *keys_on_device(visit, cookie)]))
    visit.set_cookie(response, cookie, ".".join(keys[:_MOST_KEYS]), _KEEP)
    return response


def holds(visit: PageVisit, *keys: str | None) -> bool:
    """The key in a private link counts at once, before its cookie has been set."""
    held = {*keys_on_device(visit, LESSONS_COOKIE), *keys_on_device(visit, CLASSES_COOKIE)}
    in_link = visit.request.path_params.get("key")
    return any(key and (key in held or key == in_link) for key in keys)


def lessons_on_device(visit: PageVisit, session: Session) -> list[Lesson]:
    query = select(Lesson).where(col(Lesson.key).in_(keys_on_device(visit, LESSONS_COOKIE)))
    return list(session.exec(query.order_by(col(Lesson.id).desc())))


def classes_on_device(visit: PageVisit, session: Session) -> list[SchoolClass]:
    keys = keys_on_device(visit, CLASSES_COOKIE)
    query = select(SchoolClass).where(col(SchoolClass.key).in_(keys))
    return list(session.exec(query.order_by(col(SchoolClass.name)))) if keys else []


def find_lesson(session: Session, handle: str) -> Lesson:
    lesson = is_token(handle) and session.exec(_LESSON, params={"handle": handle}).first()
    if not lesson:
        raise no_such_lesson()
    return lesson


def class_of(session: Session, lesson: Lesson) -> SchoolClass | None:
    return session.get(SchoolClass, lesson.class_id) if lesson.class_id else None


def owns(visit: PageVisit, session: Session, lesson: Lesson) -> bool:
    if holds(visit, lesson.key):
        return True
    school_class = class_of(session, lesson)
    return school_class is not None and holds(visit, school_class.key)


def controls(visit: PageVisit, session: Session, lesson: Lesson) -> bool:
    return owns(visit, session, lesson) or holds(visit, substitute_key(lesson.key))


def controlled_lesson(visit: PageVisit, session: Session, handle: str) -> Lesson:
    lesson = find_lesson(session, handle)
    if not controls(visit, session, lesson):
        advice = _("Är du spelledare? Öppna lektionens privata länk på den här enheten.")
        raise _refused(visit, _("Den här sidan är spelledarens"), advice)
    return lesson


def owned_lesson(visit: PageVisit, session: Session, handle: str) -> Lesson:
    lesson = controlled_lesson(visit, session, handle)
    if not owns(visit, session, lesson):
        advice = _("Vikariens länk håller i lektionen, men ändrar inget annat.")
        raise ProblemError(403, _("Den här sidan är lärarens"), advice)
    return lesson


def find_class(session: Session, handle: str) -> SchoolClass:
    query = select(SchoolClass).where(SchoolClass.handle == handle)
    school_class = is_token(handle) and session.exec(query).first()
    if not school_class:
        raise no_such_class()
    return school_class


def owned_class(visit: PageVisit, session: Session, handle: str) -> SchoolClass:
    school_class = find_class(session, handle)
    if not holds(visit, school_class.key):
        advice = _("Är det din klass? Öppna klassens privata länk på den här enheten.")
        raise _refused(visit, _("Den här sidan är lärarens"), advice)
    return school_class


def _refused(visit: PageVisit, heading: str, advice: str) -> ProblemError:
    if not visit.request.cookies:
        advice = " ".join([advice, _("Hjälper inte det?"), cookies_blocked().advice])
    return ProblemError(403, heading, advice)


def no_such_lesson() -> ProblemError:
    advice = _("Den kan ha tagits bort, eller fått en ny länk. Fråga spelledaren.")
    return ProblemError(404, _("Vi hittar inte lektionen"), advice)


def no_such_class() -> ProblemError:
    advice = _("Den kan ha tagits bort, eller fått en ny länk.")
    return ProblemError(404, _("Vi hittar inte klassen"), advice)
