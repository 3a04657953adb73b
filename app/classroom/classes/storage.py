"""A class as it is stored: its settings, and which lessons it has."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from pydantic import BaseModel
from sqlalchemy import func
from sqlmodel import Session, col, select

from app import rules
from app.classroom.classes.own_scenarios import delete_own_scenarios
from app.classroom.lessons.codes import give_substitute_code
from app.classroom.lessons.setup import setup_of
from app.classroom.lessons.storage import delete_lesson, lesson_lock
from app.db import Database
from app.db.tables.classroom import Lesson, SchoolClass
from app.db.trusted_time import mark_used
from app.i18n import _
from app.library.plans.teachers_plans import delete_plans_of_class, lock_plans_of_class
from app.library.topics import read_topics
from app.movelog import is_token, new_token
from app.web.problems import ProblemError

MAX_LESSONS = 200  # in a class
NOTE_USE_AFTER = timedelta(hours=12)  # so that looking at a page is seldom a write


class ClassSettings(BaseModel, frozen=True):
    """Stored as JSON: a new field needs a default."""

    left_out: tuple[str, ...] = ()  # topics
    way: rules.WayToPlay | None = None  # None leaves it to each table
    easier: bool = False
    harder: bool = False
    languages: tuple[str, ...] = ()


def settings_of(school_class: SchoolClass | None) -> ClassSettings:
    return ClassSettings.model_validate_json(school_class.settings if school_class else "{}")


def change_settings(school_class: SchoolClass, now: datetime, **changes: object) -> None:
    settings = ClassSettings.model_validate(dict(settings_of(school_class)) | changes)
    school_class.settings = settings.model_dump_json()
    mark_used(school_class, now)


def leave_out(
    session: Session,
    school_class: SchoolClass,
    now: datetime,
    names: Iterable[str],
    taken_back: Iterable[str] = (),
) -> None:
    """Of `names`, only topics that the site knows are stored."""
    topics = read_topics(session)
    kept = topics.keys(settings_of(school_class).left_out) - topics.keys(taken_back)
    change_settings(school_class, now, left_out=sorted(kept | {t.key for t in topics.known(names)}))


def no_such_class() -> ProblemError:
    advice = _("Den kan ha tagits bort, eller fått en ny länk.")
    return ProblemError(404, _("Vi hittar inte klassen"), advice)


def class_with(session: Session, **by: str) -> SchoolClass | None:
    """By its `handle` or its `key`."""
    if not all(map(is_token, by.values())):
        return None
    return session.exec(select(SchoolClass).filter_by(**by)).first()


def find_class(session: Session, handle: str) -> SchoolClass:
    if (school_class := class_with(session, handle=handle)) is None:
        raise no_such_class()
    return school_class


def class_of(session: Session, lesson: Lesson) -> SchoolClass | None:
    return session.get(SchoolClass, lesson.class_id) if lesson.class_id else None


def class_lock(handle: str) -> str:
    """The key that guards a class and which lessons it has. Take it before a lesson's."""
    return f"class {handle}"


@contextmanager
def change_class(database: Database, handle: str) -> Iterator[tuple[Session, SchoolClass]]:
    if not is_token(handle):
        raise no_such_class()
    with database.write_keyed(class_lock(handle)) as session:
        yield session, find_class(session, handle)


def note_use_of_class(database: Database, school_class: SchoolClass, now: datetime) -> None:
    if school_class.used_at < now - NOTE_USE_AFTER:
        with change_class(database, school_class.handle) as (_session, stored):
            stored.used_at = school_class.used_at = now


def add_class(session: Session, name: str, now: datetime) -> SchoolClass:
    school_class = SchoolClass(handle=new_token(), key=new_token(), name=name, used_at=now)
    session.add(school_class)
    session.flush()
    return school_class


def lessons_of(
    session: Session, school_class: SchoolClass, *, trials: bool = False
) -> list[Lesson]:
    """The newest first."""
    query = select(Lesson).where(Lesson.class_id == school_class.id).order_by(col(Lesson.id).desc())
    return list(session.exec(query if trials else query.where(~col(Lesson.trial))))


def check_room_in(session: Session, school_class: SchoolClass) -> None:
    lessons = select(func.count()).where(Lesson.class_id == school_class.id, ~col(Lesson.trial))
    if session.exec(lessons).one() >= MAX_LESSONS:
        advice = _(
            "En klass kan ha högst %(limit)s lektioner. Radera någon, eller skapa en ny klass."
        )
        raise ProblemError(409, _("Klassen är full"), advice % {"limit": MAX_LESSONS})


def put_in_class(
    session: Session,
    school_class: SchoolClass,
    lesson: Lesson,
    topics: Iterable[str],
    now: datetime,
) -> None:
    """Adds a lesson to a class. Its left-out `topics` become the class's."""
    leave_out(session, school_class, now, topics)
    setup, known = setup_of(lesson), read_topics(session)
    its_own = known.keys(setup.left_out).difference(settings_of(school_class).left_out)
    lesson.setup = setup.model_copy(update={"left_out": tuple(sorted(its_own))}).model_dump_json()
    lesson.class_id = school_class.id


def replace_class_key(database: Database, session: Session, school_class: SchoolClass) -> None:
    """Whoever had the old link could read its lessons' links, so they are replaced too."""
    school_class.key = new_token()
    for lesson in _locked_lessons(database, session, school_class):
        lesson.key = new_token()
        give_substitute_code(lesson)


def delete_trials(database: Database, session: Session, school_class: SchoolClass) -> None:
    for lesson in _locked_lessons(database, session, school_class, trial=True):
        delete_lesson(session, lesson)


def delete_class(database: Database, session: Session, school_class: SchoolClass) -> None:
    delete_trials(database, session, school_class)
    for lesson in _locked_lessons(database, session, school_class):
        delete_lesson(session, lesson)
    lock_plans_of_class(database, session, school_class.id)
    delete_class_without_lessons(session, school_class)


def delete_class_without_lessons(session: Session, school_class: SchoolClass) -> None:
    delete_plans_of_class(session, school_class.id)
    delete_own_scenarios(session, school_class.id)
    session.delete(school_class)


def _locked_lessons(
    database: Database, session: Session, school_class: SchoolClass, **only: object
) -> list[Lesson]:
    wanted = {"class_id": school_class.id} | only
    for handle in session.exec(select(Lesson.handle).filter_by(**wanted)).all():
        database.lock(session, lesson_lock(handle))
    return list(session.exec(select(Lesson).filter_by(**wanted)))
