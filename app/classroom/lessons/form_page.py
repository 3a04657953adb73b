"""The form that starts a lesson, and the one press that starts a plan."""

from typing import Annotated, Literal

from fastapi import Form, Query, Response
from sqlmodel import Session

from app.classroom.access import (
    classes_on_device,
    held_class_of,
    lessons_on_device,
    owned_class,
    owned_lesson,
)
from app.classroom.classes.ages import set_for_class
from app.classroom.classes.latest import latest_class, remember_class
from app.classroom.classes.own_scenarios import own_scenarios_of
from app.classroom.classes.storage import settings_of
from app.classroom.keys import DeviceKeys, Keys, router_with_keys
from app.classroom.lessons.form import LessonForm, LessonSource, with_own_scenarios
from app.classroom.lessons.labels import labels_of
from app.classroom.lessons.plan_choice import find_plan, teachers_plans
from app.classroom.lessons.setup import setup_of
from app.classroom.lessons.starting import class_after, draft_lesson, start_lesson
from app.classroom.limits import MAX_NAME
from app.classroom.showing import may_be_shown
from app.db.tables.classroom import Lesson, SchoolClass
from app.i18n import _
from app.library.deck_choice import NothingToDealError, empty_deck, pick_deck
from app.library.plans.site_plans import in_series, offered_plans
from app.library.revisions import read_revisions
from app.library.topics import read_topics
from app.web.forms import Number
from app.web.problems import ProblemError
from app.web.visit import PageVisit, Visit

router = router_with_keys()

Start = Literal["tables", "projector", "substitute", "trial"]


class PlanStart(LessonSource):
    start: Start = "tables"
    warned: bool = False  # the page has shown how to prepare for a sensitive plan
    nummer: Number | None = None  # an own scenario to change first, or 0 to write one


@router.get("/lektion")
def lesson_form(visit: Visit, keys: Keys, source: Annotated[LessonSource, Query()]) -> Response:
    """A list comes back from "Ändra urvalet" to the class that it was for."""
    if source.scenario and "klass" not in visit.request.query_params:
        with visit.database.read() as session:
            school_class = latest_class(visit, classes_on_device(keys, session))
        source.klass = school_class.handle if school_class else ""
    return show_lesson_form(visit, keys, _as_usual(visit, keys, source))


@router.get("/lektion/{handle}/nasta")
def next_lesson(visit: Visit, keys: Keys, handle: str) -> Response:
    """The form as the lesson had it, except that sensitive topics have to be chosen anew."""
    with visit.database.read() as session:
        lesson = owned_lesson(keys, session, handle)
        school_class = held_class_of(keys, session, lesson)
    if school_class and lesson.plan_revision_id:
        return visit.redirect("class_page", handle=school_class.handle)
    setup = setup_of(lesson)
    earlier = setup.model_dump(include={"set_id", "same_order", "easier", "harder"})
    earlier |= {"minutes": str(setup.minutes or ""), "way": setup.way or "any", "after": handle}
    earlier |= {"left_out": [*setup.left_out, *settings_of(school_class).left_out]}
    earlier |= {"klass": school_class.handle if school_class else ""}
    return show_lesson_form(visit, keys, LessonForm.model_validate(earlier))


@router.post("/lektion")
def submit_lesson(visit: Visit, keys: Keys, form: Annotated[LessonForm, Form()]) -> Response:
    return _start(visit, keys, form, "overview")


@router.post("/lektionsplaner")
def start_plan(visit: Visit, keys: Keys, form: Annotated[PlanStart, Form()]) -> Response:
    if form.nummer is not None:
        origin = form.model_dump(include={"klass", "plan", "own"})
        return visit.redirect("write_own_scenario", till="plan", nummer=form.nummer, **origin)
    return start_as_usual(visit, keys, form)


def start_as_usual(visit: PageVisit, keys: DeviceKeys, source: PlanStart) -> Response:
    """One press: the rest is as the class usually has it."""
    form, start = _as_usual(visit, keys, source), source.start
    form.trial = start == "trial"
    if start == "projector":
        form.way = "projector"
    if not form.plan:
        return show_lesson_form(visit, keys, form)
    showing = may_be_shown(visit.database, _draft(visit, keys, form))
    if (
        not (showing.follows_its_plan and showing.deck())
        or (showing.plan.sensitive and not source.warned)
        or (start == "substitute" and not showing.plan.substitute)
    ):  # the plan's page says why
        return visit.redirect("lesson_plan", slug=form.plan, klass=form.klass, own=form.own)
    return _start(visit, keys, form, "substitute_sheet" if start == "substitute" else "overview")


def _class_in(keys: DeviceKeys, session: Session, source: LessonSource) -> SchoolClass | None:
    return owned_class(keys, session, source.klass) if source.klass else None


def _as_usual(visit: PageVisit, keys: DeviceKeys, source: LessonSource) -> LessonForm:
    with visit.database.read() as session:
        school_class = _class_in(keys, session, source)
    usual = settings_of(school_class)
    form = LessonForm.model_validate(dict(source) | dict(usual) | {"way": usual.way or "any"})
    if school_class and not (form.plan or form.scenario):
        form.set_id = set_for_class(visit.database, school_class.name)
    return form


def _draft(visit: PageVisit, keys: DeviceKeys, form: LessonForm) -> Lesson:
    with visit.database.read() as session:
        plan = find_plan(keys, session, form.plan) if form.plan else None
        school_class = _class_in(keys, session, form)
        earlier = owned_lesson(keys, session, form.after) if form.after else None
        own = own_scenarios_of(session, school_class.id if school_class else None)
    setup = form.setup(visit.database, plan, visit.random.getrandbits(31))
    lesson = draft_lesson(
        with_own_scenarios(setup, own, [*(plan.plan.own if plan else ()), *form.own]),
        visit.now,
        plan_revision_id=plan.stored.revision_id if plan else None,
        class_id=school_class.id if school_class else earlier.class_id if earlier else None,
    )
    lesson.name, lesson.trial = form.name, form.trial or bool(earlier and earlier.trial)
    lesson.projector_only = form.way == "projector"
    return lesson


def _start(visit: PageVisit, keys: DeviceKeys, form: LessonForm, next_page: str) -> Response:
    if errors := dict(form.faults()):
        return show_lesson_form(visit, keys, form, errors)
    try:
        lesson = _draft(visit, keys, form)
        showing = may_be_shown(visit.database, lesson)
        if form.plan and not showing.follows_its_plan:
            raise NothingToDealError(_("Den här planen passar inte de val som är gjorda."))
        if not showing.deck():
            raise empty_deck()
        if form.after and not (lesson.class_id or lesson.trial):
            lesson.class_id = class_after(visit, keys, form.after, form.left_out)
        start_lesson(visit, keys, lesson)
    except NothingToDealError as error:
        return show_lesson_form(visit, keys, form, {"deck-count": str(error)})
    except ProblemError as problem:  # on the form, so that its ticks stay
        errors = {"deck-count": problem.message}
        return show_lesson_form(visit, keys, form, errors, problem.status)
    return visit.redirect(next_page, handle=lesson.handle)


def show_lesson_form(
    visit: PageVisit,
    keys: DeviceKeys,
    form: LessonForm,
    errors: dict[str, str] | None = None,
    status: int = 422,
) -> Response:
    with visit.database.read() as session:
        school_class = _class_in(keys, session, form)
        own = own_scenarios_of(session, school_class.id if school_class else None)
        classes = classes_on_device(keys, session)
    listed = form.plan or form.scenario
    is_front = not (listed or form.after or school_class)
    response = visit.render(
        "classroom/lessons/lesson_form.html",
        status=status if errors else 200,
        form=form,
        errors=errors or {},
        picker=None if listed else pick_deck(visit.database, form),
        school_class=school_class,
        classes=classes,
        front=_front(visit, keys, classes) if is_front else None,
        own=own,
        max_name=MAX_NAME,
        **(_listed(visit, keys, form) if listed else {}),
    )
    return remember_class(visit, response, form.klass) if form.scenario else response


def _front(visit: PageVisit, keys: DeviceKeys, classes: list[SchoolClass]) -> dict[str, object]:
    """With nothing chosen yet, the form's page also leads to everything else for facilitators."""
    with visit.database.read() as session:
        lessons = lessons_on_device(keys, session)
        return {
            "series": in_series(offered_plans(session).values()),
            "plans": teachers_plans(session, [each.id for each in classes], keys.all),
            "lessons": labels_of(session, lessons, visit.settings.time_zone),
        }


def _listed(visit: PageVisit, keys: DeviceKeys, form: LessonForm) -> dict[str, object]:
    """What a plan or a list would deal, and the topics that can be left out of it."""
    try:
        lesson = _draft(visit, keys, form.model_copy(update={"minutes": ""}))
    except NothingToDealError:
        return {"plan": None, "chosen": [], "topics": {}}
    showing = may_be_shown(visit.database, lesson)
    chosen = list(read_revisions(visit.database, showing.deck()).values())
    with visit.database.read() as session:
        topics = read_topics(session)
    names = {*form.left_out, *(topic for text in chosen for topic in text.topics)}
    return {
        "plan": showing.plan if form.plan else None,
        "chosen": chosen,
        "lang": showing.setup.language,
        "topics": topics.under_headings(names),
        "left_out": topics.keys(form.left_out),
    }
