"""The one way to start a lesson, whichever page leads to it."""

from collections.abc import Sequence
from datetime import datetime

from sqlmodel import Session

from app.classroom.access import check_owns, held_class_of
from app.classroom.classes.storage import (
    add_class,
    change_class,
    change_settings,
    check_room_in,
    class_of,
    delete_trials,
    no_such_class,
    put_in_class,
)
from app.classroom.keys import CLASSES_COOKIE, LESSONS_COOKIE, DeviceKeys
from app.classroom.lessons.codes import give_lesson_code, give_substitute_code
from app.classroom.lessons.labels import label_of
from app.classroom.lessons.setup import LessonSetup, setup_of
from app.classroom.lessons.storage import change_lesson
from app.db.tables.classroom import Lesson, SchoolClass
from app.i18n import _
from app.library.plans.teachers_plans import hold_revision
from app.library.use_counts import Use
from app.matches.counting import count_start
from app.movelog import new_token
from app.web.quota import STARTS_IN_A_LESSON
from app.web.visit import PageVisit


def draft_lesson(
    setup: LessonSetup,
    now: datetime,
    *,
    plan_revision_id: int | None = None,
    class_id: int | None = None,
) -> Lesson:
    """A lesson that is not stored yet, which `may_be_shown` can already be asked about."""
    return Lesson(
        handle=new_token(),
        key=new_token(),
        code=None,
        code_expires_at=now,
        setup=setup.model_dump_json(),
        plan_revision_id=plan_revision_id,
        class_id=class_id,
        created_at=now,
    )


def trial_of(lesson: Lesson, now: datetime) -> Lesson:
    """A copy to play with, so that the lesson itself stays untouched."""
    trial = draft_lesson(
        setup_of(lesson), now, plan_revision_id=lesson.plan_revision_id, class_id=lesson.class_id
    )
    trial.trial, trial.trial_of = True, lesson.id
    trial.name, trial.projector_only = lesson.name, lesson.projector_only
    return trial


def start_lesson(visit: PageVisit, keys: DeviceKeys, lesson: Lesson) -> Lesson:
    """Stores a draft, and gives the device its key. The caller checks who may use its class."""
    with visit.database.read() as session:
        school_class = class_of(session, lesson)
        opens_by_its_class = held_class_of(keys, session, lesson)
    if school_class:
        with change_class(visit.database, school_class.handle) as (session, school_class):
            _add_to_class(visit, session, school_class, lesson)
            _store(visit, session, lesson)
    elif lesson.class_id:
        raise no_such_class()
    else:
        with visit.database.write_keyed() as session:
            _store(visit, session, lesson)
    if opens_by_its_class:
        return lesson
    if lesson.trial:
        keys.borrow(lesson.key)
    else:
        keys.keep(LESSONS_COOKIE, lesson.key, until_saved=keys.on_loan)
    return lesson


def _add_to_class(
    visit: PageVisit, session: Session, school_class: SchoolClass, lesson: Lesson
) -> None:
    """Adds the lesson to its class. A trial replaces the previous one, and changes no settings."""
    if lesson.trial:
        delete_trials(visit.database, session, school_class)
        put_in_class(session, school_class, lesson, (), visit.now)
        return
    check_room_in(session, school_class)
    setup = setup_of(lesson)
    put_in_class(session, school_class, lesson, setup.left_out, visit.now)
    way = {} if lesson.projector_only else {"way": setup.way}
    change_settings(school_class, visit.now, easier=setup.easier, harder=setup.harder, **way)


def _store(visit: PageVisit, session: Session, lesson: Lesson) -> None:
    setup = setup_of(lesson)
    if lesson.plan_revision_id:
        hold_revision(session, lesson.plan_revision_id)
    give_lesson_code(visit.database, session, lesson, visit.now)
    give_substitute_code(lesson)
    session.add(lesson)
    if not lesson.trial:
        count_start(visit, session, Use.LESSON, setup.set_id)
    visit.quota.admit(session, visit.client_address, visit.now, STARTS_IN_A_LESSON)


def class_after(visit: PageVisit, keys: DeviceKeys, handle: str, left_out: Sequence[str]) -> int:
    """The class for a follow-up lesson. One is created if needed, as only a class remembers."""
    with change_lesson(visit.database, handle) as (session, lesson):
        if class_id := check_owns(keys, session, lesson).class_id:
            return class_id
        date = label_of(session, lesson, visit.settings.time_zone).date
        school_class = add_class(session, _("Klassen från %(date)s") % {"date": date}, visit.now)
        put_in_class(session, school_class, lesson, left_out, visit.now)
        count_start(visit, session, Use.CLASS)
        visit.quota.admit(session, visit.client_address, visit.now)
    shared = keys.on_loan or keys.is_unsaved(lesson.key)
    keys.keep(CLASSES_COOKIE, school_class.key, until_saved=shared)
    return school_class.id
