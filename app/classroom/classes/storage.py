"""What a class remembers from lesson to lesson: its settings, and what its tables have met."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace

from pydantic import BaseModel
from sqlalchemy import ColumnElement
from sqlmodel import Session, col, select

from app import rules
from app.classroom.keys import no_such_class
from app.classroom.lessons.storage import (
    MOVES_IN_LESSON,
    LessonSetup,
    delete_lesson,
    lesson_lock,
    setup_of,
    stored,
    tables_present,
)
from app.db import Database, among
from app.db.cache import Cache
from app.db.tables.classroom import Lesson, SchoolClass
from app.db.tables.library import Revision
from app.library.playable_sets import scenario_ids
from app.library.scenario import in_both_languages
from app.matches.starting import Past
from app.movelog import is_token
from app.web.visit import PageVisit

MAX_LESSONS = 200  # in a class
MAX_REMEMBERED = 1000  # scenarios that it has met, and that it has skipped


class ClassSettings(BaseModel, frozen=True):
    """Stored as JSON: a new field needs a default."""

    left_out: tuple[str, ...] = ()  # topics
    way: rules.WayToPlay | None = None  # None leaves it to each table
    easier: bool = False
    harder: bool = False
    languages: tuple[str, ...] = ()


def settings_of(school_class: SchoolClass | None) -> ClassSettings:
    return ClassSettings.model_validate_json(school_class.settings if school_class else "{}")


def class_lock(handle: str) -> str:
    """The key that guards a class and which lessons it has. Take it before a lesson's."""
    return f"class {handle}"


def write_class(visit: PageVisit, handle: str) -> AbstractContextManager[Session]:
    if not is_token(handle):
        raise no_such_class()
    return visit.database.write_keyed(class_lock(handle))


def lessons_to_change(
    database: Database, session: Session, school_class: SchoolClass, *only: ColumnElement[bool]
) -> list[Lesson]:
    """The class's lessons, each with its key taken."""
    wanted = (col(Lesson.class_id) == school_class.id, *only)
    for handle in session.exec(select(Lesson.handle).where(*wanted)).all():
        database.lock(session, lesson_lock(handle))
    return list(session.exec(select(Lesson).where(*wanted)))


def save_settings(
    visit: PageVisit, session: Session, school_class: SchoolClass, settings: ClassSettings
) -> None:
    """Its topics also leave the lessons that are prepared, but not yet begun."""
    before = settings_of(school_class)
    school_class.settings, school_class.used_at = settings.model_dump_json(), visit.now
    if (before.left_out, before.languages) == (settings.left_out, settings.languages):
        return
    not_begun = col(Lesson.play_began_at).is_(None)
    for lesson in lessons_to_change(visit.database, session, school_class, not_begun):
        setup = without_topics(session, setup_of(lesson), settings.left_out)
        lesson.plan = stored(replace(setup, languages=settings.languages))
        lesson.version += 1


def delete_class(database: Database, session: Session, school_class: SchoolClass) -> None:
    for lesson in lessons_to_change(database, session, school_class):
        delete_lesson(session, lesson)
    session.delete(school_class)


def all_of(*lists: Iterable[str]) -> tuple[str, ...]:
    """The topics in any of the lists. One with a name in each language keeps the first."""
    found: set[str] = set()
    for topics in lists:
        found |= set(topics) - in_both_languages(found)
    return tuple(sorted(found))


def without_topics(session: Session, setup: LessonSetup, topics: Collection[str]) -> LessonSetup:
    query = select(Revision.id, Revision.topics).where(among(col(Revision.id), setup.deck))
    names = in_both_languages(topics)
    out = {
        revision
        for revision, its_topics in session.exec(query)
        if any(topic.casefold() in names for topic in its_topics)
    }
    choice = replace(setup.choice, left_out=all_of(setup.choice.left_out, topics))
    return replace(setup.without(out), choice=choice)


def unmet_first(session: Session, setup: LessonSetup, past: Past) -> LessonSetup:
    """Keeps the order otherwise. An edited scenario still counts as met, or skipped."""
    deck = setup.unmet + setup.met + setup.skipped
    query = select(Revision.id, Revision.scenario_id).where(among(col(Revision.id), deck))
    scenario_of = dict(session.exec(query).all())
    skipped = scenario_ids(session, past.skipped)
    met = scenario_ids(session, past.met) - skipped
    seen = met | skipped
    return replace(
        setup,
        unmet=tuple(revision for revision in deck if scenario_of[revision] not in seen),
        met=tuple(revision for revision in deck if scenario_of[revision] in met),
        skipped=tuple(revision for revision in deck if scenario_of[revision] in skipped),
    )


@dataclass(frozen=True)
class LessonRecord:
    """What happened in a lesson. The numbers in its sets and counters are revisions."""

    tables: int
    met: Counter[int]  # by how many tables; on the projector the class counts as one
    drawn: frozenset[int]  # those taken back too
    skipped: frozenset[int]
    strategies: Counter[rules.Strategy | None]  # tries at stepping in; None for a free choice


_records = Cache[tuple[int, int, int], LessonRecord](2000)


def lessons_with_records(
    database: Database, which: ColumnElement[bool]
) -> list[tuple[Lesson, LessonRecord]]:
    """Oldest first. A lesson's matches are replayed only if it has changed since last time."""
    query = select(Lesson, MOVES_IN_LESSON).where(which).order_by(col(Lesson.id))
    with database.read() as session:
        rows = session.exec(query).all()
    found = []
    for lesson, moves in rows:
        state = (lesson.id, lesson.version, moves)
        record = _records.get(database, state) or _record_of(database, lesson)
        _records.put(database, state, record)
        found.append((lesson, record))
    return found


def _record_of(database: Database, lesson: Lesson) -> LessonRecord:
    tables = tables_present(database, lesson)
    draws = [draw for at in tables for _game, draw in at.encounters()]
    drawn = {draw.revision for at in tables for game in at.games for draw in game.state.draws}
    return LessonRecord(
        tables=len(tables),
        met=Counter([*(draw.revision for draw in draws), *lesson.projected]),
        drawn=frozenset({*drawn, *lesson.projected}),
        skipped=frozenset(revision for at in tables for revision in at.skipped),
        strategies=Counter(draw.strategy or draw.challenged for draw in draws if draw.answer),
    )


def past_of(lessons: Sequence[tuple[Lesson, LessonRecord]]) -> Past:
    met: list[int] = []
    skipped: list[int] = []
    for lesson, record in lessons:
        setup = setup_of(lesson)
        met += [*setup.met_before, *record.drawn]
        skipped += [*setup.skipped_before, *record.skipped]
    return Past(*(tuple(dict.fromkeys(ids))[-MAX_REMEMBERED:] for ids in (met, skipped)))


def past_of_class(database: Database, class_id: int) -> Past:
    return past_of(lessons_with_records(database, col(Lesson.class_id) == class_id))
