"""Deleting what is old, at start and every hour. Statistics are counters of their own, and stay."""

import logging
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from threading import Event, Thread
from time import monotonic

from sqlalchemy import ColumnElement, and_, exists, func
from sqlmodel import Session, col, select

from app.accounts.tokens import forget_expired_tokens
from app.classroom.classes.storage import class_lock, delete_class_without_lessons
from app.classroom.lessons.codes import LESSON_CODE_LASTS
from app.classroom.lessons.storage import delete_lesson, lesson_lock
from app.db import Database
from app.db.tables.classroom import Lesson, LessonMatch, SchoolClass
from app.db.tables.movelog import GameRow, MoveRow
from app.db.tables.plans import StoredPlan
from app.db.trusted_time import trusted_time
from app.editor.pictures import erase_unused_pictures
from app.imports.uploads import forget_old_uploads
from app.library.plans.teachers_plans import delete_plan, lock_plans_of_class, plan_lock
from app.movelog import delete_games
from app.web.once import forget_old_submissions
from app.web.throttle import forget_expired_tries
from app.web.visit import Site

GAMES_AT_A_TIME = 10


@dataclass(frozen=True)
class Cutoffs:
    """What has not been used since these times is deleted."""

    games: datetime  # and lessons
    classes: datetime  # and plans


def idle_games(session: Session, cutoffs: Cutoffs) -> list[int]:
    """The next batch of old games outside any lesson."""
    query = select(GameRow.id).where(_game_is_idle(cutoffs.games), ~_in_a_lesson())
    return list(session.exec(query.limit(GAMES_AT_A_TIME)))


def delete_idle_games(session: Session, ids: list[int], cutoffs: Cutoffs) -> int:
    among = col(GameRow.id).in_(ids)
    _wait_for_taps(session, among)
    still_idle = session.exec(select(GameRow.id).where(among, _game_is_idle(cutoffs.games))).all()
    delete_games(session, still_idle)
    return len(still_idle)


def idle_lessons(session: Session, cutoffs: Cutoffs) -> list[int]:
    """The next old lesson. One at a time, since it is deleted with all its matches."""
    return list(session.exec(select(Lesson.id).where(_lesson_may_go(cutoffs)).limit(1)))


def delete_idle_lessons(session: Session, ids: list[int], cutoffs: Cutoffs) -> int:
    played = select(LessonMatch.game_id).where(col(LessonMatch.lesson_id).in_(ids))
    _wait_for_taps(session, col(GameRow.id).in_(played))
    query = select(Lesson).where(col(Lesson.id).in_(ids), _lesson_may_go(cutoffs))
    still_idle = session.exec(query).all()
    for lesson in still_idle:
        delete_lesson(session, lesson)
    return len(still_idle)


def idle_classes(session: Session, cutoffs: Cutoffs) -> list[int]:
    """The next old class, once its lessons have been deleted."""
    return list(session.exec(select(SchoolClass.id).where(_class_may_go(cutoffs.classes)).limit(1)))


def delete_idle_classes(session: Session, ids: list[int], cutoffs: Cutoffs) -> int:
    query = select(SchoolClass).where(col(SchoolClass.id).in_(ids), _class_may_go(cutoffs.classes))
    still_idle = session.exec(query).all()
    for school_class in still_idle:
        delete_class_without_lessons(session, school_class)
    return len(still_idle)


def idle_plans(session: Session, cutoffs: Cutoffs) -> list[int]:
    """The next old teacher's plan that belongs to no class."""
    return list(session.exec(select(StoredPlan.id).where(_plan_may_go(cutoffs.classes)).limit(1)))


def delete_idle_plans(session: Session, ids: list[int], cutoffs: Cutoffs) -> int:
    query = select(StoredPlan).where(col(StoredPlan.id).in_(ids), _plan_may_go(cutoffs.classes))
    still_idle = session.exec(query).all()
    for stored in still_idle:
        delete_plan(session, stored)
    return len(still_idle)


def _game_is_idle(cutoff: datetime) -> ColumnElement[bool]:
    moved = exists().where(col(MoveRow.game_id) == GameRow.id, col(MoveRow.made_at) > cutoff)
    return and_(col(GameRow.started_at) <= cutoff, ~moved)


def _in_a_lesson() -> ColumnElement[bool]:
    return exists().where(col(LessonMatch.game_id) == GameRow.id)


def _lesson_is_idle(cutoff: datetime) -> ColumnElement[bool]:
    played = exists().where(
        col(LessonMatch.lesson_id) == Lesson.id,
        col(LessonMatch.game_id) == GameRow.id,
        ~_game_is_idle(cutoff),
    )
    no_new_code = col(Lesson.code_expires_at) <= cutoff + LESSON_CODE_LASTS
    began = func.coalesce(Lesson.play_began_at, Lesson.created_at)  # on the projector too
    return and_(began <= cutoff, no_new_code, ~played)


def _lesson_may_go(cutoffs: Cutoffs) -> ColumnElement[bool]:
    """A class keeps all its lessons while it, or any of them, is in use."""
    opened = select(SchoolClass.id).where(SchoolClass.used_at > cutoffs.classes)
    played = select(Lesson.class_id).where(
        col(Lesson.class_id).is_not(None), ~_lesson_is_idle(cutoffs.classes)
    )
    class_id = col(Lesson.class_id)
    class_is_idle = class_id.not_in(opened) & class_id.not_in(played.correlate(None))
    return and_(_lesson_is_idle(cutoffs.games), class_id.is_(None) | class_is_idle)


def _class_may_go(cutoff: datetime) -> ColumnElement[bool]:
    has_lessons = exists().where(col(Lesson.class_id) == SchoolClass.id)
    return and_(col(SchoolClass.used_at) <= cutoff, ~has_lessons)


def _plan_may_go(cutoff: datetime) -> ColumnElement[bool]:
    return and_(col(StoredPlan.key).is_not(None), col(StoredPlan.used_at) <= cutoff)


def _take_keys(database: Database, session: Session, kind: str, ids: list[int]) -> None:
    """Locks the keys, since on PostgreSQL a facilitator's writes can run during the sweep."""
    guarded = {
        "lessons": (Lesson.core().c, lesson_lock),
        "classes": (SchoolClass.core().c, class_lock),
        "plans": (StoredPlan.core().c, plan_lock),
    }
    if kind in guarded:
        columns, key_of = guarded[kind]
        for handle in session.exec(select(columns.handle).where(columns.id.in_(ids))).all():
            database.lock(session, key_of(handle))
    for class_id in ids if kind == "classes" else ():
        lock_plans_of_class(database, session, class_id)


def _wait_for_taps(session: Session, games: ColumnElement[bool]) -> None:
    """Waits for moves that are being stored, since on PostgreSQL they can run during the sweep."""
    session.exec(select(GameRow.id).where(games).with_for_update()).all()


log = logging.getLogger(__name__)

SECONDS_BETWEEN_ROUNDS = 3600.0
SECONDS_BETWEEN_PURGES = 10.0  # while a long read keeps erased rows in SQLite's WAL
SECONDS_BETWEEN_BATCHES = 0.1  # as long as SQLite sleeps, so other workers' taps get in too

_KINDS = {
    "games": (idle_games, delete_idle_games),
    "lessons": (idle_lessons, delete_idle_lessons),
    "classes": (idle_classes, delete_idle_classes),
    "plans": (idle_plans, delete_idle_plans),
}


def sweep(site: Site, stop: Event) -> None:
    """Any number of workers may run it at once."""
    database, settings, now = site.database, site.settings, site.clock()
    with database.write() as session:
        trusted = trusted_time(session, now)
        cutoffs = Cutoffs(trusted - settings.retention, trusted - settings.class_retention)
        forget_old_uploads(session, trusted)
        erase_unused_pictures(session, now)
        forget_expired_tries(session, now)
        forget_expired_tokens(session, now)
        forget_old_submissions(session.connection(), now)
    deleted = Counter[str]()
    for kind, (find, erase) in _KINDS.items():
        while not stop.is_set():
            with database.read() as session:
                batch = find(session, cutoffs)
            if not batch:
                break
            with database.write() as session:
                _take_keys(database, session, kind, batch)
                deleted[kind] += erase(session, batch, cutoffs)
            stop.wait(SECONDS_BETWEEN_BATCHES)
    database.purge_deleted()
    if deleted.total():
        log.info("deleted %s", " ".join(f"{kind}={deleted[kind]}" for kind in _KINDS))


@contextmanager
def sweeping(site: Site) -> Iterator[None]:
    stop = Event()
    thread = Thread(target=_keep_sweeping, args=(site, stop), name="retention", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


def _keep_sweeping(site: Site, stop: Event) -> None:
    while not stop.is_set():
        try:
            sweep(site, stop)
        except Exception:
            log.exception("deleting what is old failed, and is tried again in the next round")
        next_round = monotonic() + SECONDS_BETWEEN_ROUNDS
        while (left := next_round - monotonic()) > 0:
            if stop.wait(min(left, SECONDS_BETWEEN_PURGES)):
                return
            if site.database.purge_pending:
                site.database.purge_deleted()
