"""Finding, changing and deleting a lesson."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from sqlalchemy import bindparam
from sqlmodel import Session, col, select

from app.classroom.classes.own_scenarios import kept_by_no_class
from app.classroom.lessons.setup import setup_of
from app.db import Database
from app.db.tables.classroom import Lesson, LessonMatch
from app.db.tables.plans import PlanRevision
from app.i18n import _
from app.library.plans.teachers_plans import forget_unused_revisions
from app.library.revisions import delete_loose_revisions
from app.movelog import delete_games, is_token
from app.web.problems import ProblemError

MAX_MINUTES = 240

_LESSON = select(Lesson).where(Lesson.handle == bindparam("handle"))


def no_such_lesson() -> ProblemError:
    advice = _("Den kan ha tagits bort, eller fått en ny länk. Fråga spelledaren.")
    return ProblemError(404, _("Vi hittar inte lektionen"), advice)


def lesson_at(session: Session, handle: str) -> Lesson | None:
    return session.exec(_LESSON, params={"handle": handle}).first() if is_token(handle) else None


def find_lesson(session: Session, handle: str) -> Lesson:
    if (lesson := lesson_at(session, handle)) is None:
        raise no_such_lesson()
    return lesson


def lesson_with_key(session: Session, key: str) -> Lesson | None:
    return session.exec(select(Lesson).where(Lesson.key == key)).first() if is_token(key) else None


def lesson_lock(handle: str) -> str:
    """The key for `write_keyed` that guards a lesson and its tables."""
    return f"lesson {handle}"


@contextmanager
def change_lesson(
    database: Database, handle: str, *, counts: bool = True
) -> Iterator[tuple[Session, Lesson]]:
    """Locks and loads it, and counts the change so that the pages which poll catch up."""
    if not is_token(handle):
        raise no_such_lesson()
    with database.write_keyed(lesson_lock(handle)) as session:
        lesson = find_lesson(session, handle)
        yield session, lesson
        lesson.version += counts


def lock_lesson(database: Database, session: Session, lesson: Lesson) -> None:
    """Locks and reloads a lesson inside a `change_class` transaction."""
    database.lock(session, lesson_lock(lesson.handle))
    session.refresh(lesson)


def note_play(lesson: Lesson, now: datetime) -> None:
    """Starts the lesson's clock, or restarts it if `MAX_MINUTES` have passed."""
    if lesson.play_began_at is None and minutes_shown(lesson, now) is None:
        lesson.slide = ""  # any that is stored was only looked at, on an earlier occasion
    if lesson.play_began_at is None or now - lesson.play_began_at > timedelta(minutes=MAX_MINUTES):
        lesson.play_began_at = now


def minutes_shown(lesson: Lesson, now: datetime) -> int | None:
    """Since the first slide was turned, if that was on this occasion."""
    if lesson.slides_began_at is None:
        return None
    minutes = (now - lesson.slides_began_at) // timedelta(minutes=1)
    return minutes if 0 <= minutes <= MAX_MINUTES else None


def delete_lesson(session: Session, lesson: Lesson) -> None:
    for trial in session.exec(select(Lesson).where(Lesson.trial_of == lesson.id)).all():
        delete_lesson(session, trial)
    played = select(LessonMatch.game_id).where(LessonMatch.lesson_id == lesson.id)
    delete_games(session, session.exec(played).all())
    if lesson.trial_of is None:  # a trial shares its own scenarios with the real lesson
        delete_loose_revisions(session, kept_by_no_class(session, setup_of(lesson).own))
    session.delete(lesson)
    if lesson.plan_revision_id:
        forget_unused_revisions(session, col(PlanRevision.id) == lesson.plan_revision_id)
