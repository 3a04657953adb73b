"""Deleting what is old, at start and every hour. Statistics are counters of their own, and stay."""

import logging
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from threading import Event, Thread
from time import monotonic

from sqlalchemy import ColumnElement, and_, exists
from sqlmodel import Session, col, select

from app.accounts.tokens import forget_expired_tokens
from app.classroom.codes import LESSON_CODE_LASTS
from app.classroom.lessons import delete_lesson
from app.db.tables.classroom import Lesson, LessonMatch
from app.db.tables.movelog import GameRow, MoveRow
from app.imports.uploads import forget_old_uploads
from app.movelog import delete_games
from app.web.throttle import forget_expired_tries
from app.web.visit import Site

GAMES_AT_A_TIME = 10


def idle_games(session: Session, cutoff: datetime) -> list[int]:
    """A batch of those outside any lesson."""
    query = select(GameRow.id).where(_game_is_idle(cutoff), ~_in_a_lesson())
    return list(session.exec(query.limit(GAMES_AT_A_TIME)))


def delete_idle_games(session: Session, ids: list[int], cutoff: datetime) -> int:
    among = col(GameRow.id).in_(ids)
    _wait_for_taps(session, among)
    still_idle = session.exec(select(GameRow.id).where(among, _game_is_idle(cutoff))).all()
    delete_games(session, still_idle)
    return len(still_idle)


def idle_lessons(session: Session, cutoff: datetime) -> list[int]:
    """A batch is one lesson, since it goes whole."""
    return list(session.exec(select(Lesson.id).where(_lesson_is_idle(cutoff)).limit(1)))


def delete_idle_lessons(session: Session, ids: list[int], cutoff: datetime) -> int:
    played = select(LessonMatch.game_id).where(col(LessonMatch.lesson_id).in_(ids))
    _wait_for_taps(session, col(GameRow.id).in_(played))
    query = select(Lesson).where(col(Lesson.id).in_(ids), _lesson_is_idle(cutoff))
    still_idle = session.exec(query).all()
    for lesson in still_idle:
        delete_lesson(session, lesson)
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
    return and_(col(Lesson.created_at) <= cutoff, no_new_code, ~played)


def _wait_for_taps(session: Session, games: ColumnElement[bool]) -> None:
    """On PostgreSQL, taps run beside other writers."""
    session.exec(select(GameRow.id).where(games).with_for_update()).all()


log = logging.getLogger(__name__)

SECONDS_BETWEEN_ROUNDS = 3600.0
SECONDS_BETWEEN_PURGES = 10.0  # while a long read keeps erased rows in SQLite's WAL
SECONDS_BETWEEN_BATCHES = 0.1  # as long as SQLite sleeps, so other workers' taps get in too

_KINDS = {
    "games": (idle_games, delete_idle_games),
    "lessons": (idle_lessons, delete_idle_lessons),
}


def sweep(site: Site, stop: Event) -> None:
    """Any number of workers may run it at once."""
    database, now = site.database, site.clock()
    cutoff = now - timedelta(days=site.settings.retention_days)
    with database.write() as session:
        forget_old_uploads(session, now)
        forget_expired_tries(session, now)
        forget_expired_tokens(session, now)
    deleted = Counter[str]()
    for kind, (find, delete) in _KINDS.items():
        while not stop.is_set():
            with database.read() as session:
                batch = find(session, cutoff)
            if not batch:
                break
            with database.write() as session:
                deleted[kind] += delete(session, batch, cutoff)
            stop.wait(SECONDS_BETWEEN_BATCHES)
    database.purge_deleted()
    if deleted.total():
        log.info("deleted games=%s lessons=%s", deleted["games"], deleted["lessons"])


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
