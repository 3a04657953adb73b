"""Who may open a lesson, a class or a teacher's plan.

A class's key also opens its lessons and plans. A substitute's key controls one lesson but does
not own it, so it cannot delete, rename or share it.
"""

from sqlmodel import Session, col, select

from app.classroom.classes.storage import class_of, find_class
from app.classroom.keys import DeviceKeys, substitute_key
from app.classroom.lessons.storage import find_lesson
from app.db.tables.classroom import Lesson, SchoolClass
from app.db.tables.plans import StoredPlan
from app.i18n import _
from app.web.problems import ProblemError, cookies_blocked


def lessons_on_device(keys: DeviceKeys, session: Session) -> list[Lesson]:
    query = select(Lesson).where(col(Lesson.key).in_(keys.all), ~col(Lesson.trial))
    return list(session.exec(query.order_by(col(Lesson.id).desc()))) if keys.all else []


def classes_on_device(keys: DeviceKeys, session: Session) -> list[SchoolClass]:
    query = select(SchoolClass).where(col(SchoolClass.key).in_(keys.all))
    return list(session.exec(query.order_by(col(SchoolClass.name)))) if keys.all else []


def held_class_of(keys: DeviceKeys, session: Session, lesson: Lesson) -> SchoolClass | None:
    """The lesson's class, if the device holds its key too."""
    school_class = class_of(session, lesson)
    return school_class if school_class and keys.holds(school_class.key) else None


def owns(keys: DeviceKeys, session: Session, lesson: Lesson) -> bool:
    return bool(held_class_of(keys, session, lesson)) | keys.holds(lesson.key)


def controls(keys: DeviceKeys, session: Session, lesson: Lesson) -> bool:
    return owns(keys, session, lesson) or keys.holds(substitute_key(lesson.key))


def check_controls(keys: DeviceKeys, session: Session, lesson: Lesson) -> Lesson:
    if not controls(keys, session, lesson):
        advice = _("Är du spelledare? Öppna lektionens privata länk på den här enheten.")
        raise _refused(keys, _("Den här sidan är spelledarens"), advice)
    keys.opened = lesson.handle
    return lesson


def check_owns(keys: DeviceKeys, session: Session, lesson: Lesson) -> Lesson:
    if not owns(keys, session, check_controls(keys, session, lesson)):
        advice = _("Vikariens länk håller i lektionen, men ändrar inget annat.")
        raise ProblemError(403, _("Den här sidan är lärarens"), advice)
    return lesson


def check_owns_class(keys: DeviceKeys, school_class: SchoolClass) -> SchoolClass:
    if not keys.holds(school_class.key):
        advice = _("Är det din klass? Öppna klassens privata länk på den här enheten.")
        raise _refused(keys, _("Den här sidan är lärarens"), advice)
    keys.opened = school_class.handle
    return school_class


def check_owns_plan(keys: DeviceKeys, session: Session, stored: StoredPlan) -> None:
    if stored.class_id:
        check_owns_class(keys, session.get_one(SchoolClass, stored.class_id))
    elif keys.holds(stored.key):
        keys.opened = str(stored.handle)
    else:
        advice = _("Är det din plan? Öppna planens privata länk på den här enheten.")
        raise _refused(keys, _("Den här sidan är lärarens"), advice)


def controlled_lesson(keys: DeviceKeys, session: Session, handle: str) -> Lesson:
    return check_controls(keys, session, find_lesson(session, handle))


def owned_lesson(keys: DeviceKeys, session: Session, handle: str) -> Lesson:
    return check_owns(keys, session, find_lesson(session, handle))


def owned_class(keys: DeviceKeys, session: Session, handle: str) -> SchoolClass:
    return check_owns_class(keys, find_class(session, handle))


def _refused(keys: DeviceKeys, heading: str, advice: str) -> ProblemError:
    if keys.cookies_may_be_blocked:
        advice = " ".join([advice, _("Hjälper inte det?"), cookies_blocked().advice])
    return ProblemError(403, heading, advice)
