"""The form that starts a lesson, and the one press that starts a plan."""

from dataclasses import asdict
from typing import Annotated, Literal

from fastapi import APIRouter, Form, Query, Response

from app.classroom.classes.storage import settings_of
from app.classroom.keys import (
    LESSONS_COOKIE,
    class_of,
    classes_on_device,
    holds,
    lessons_on_device,
    owned_lesson,
    remember_key,
)
from app.classroom.lessons.plan_pages import find_plan
from app.classroom.lessons.starting import (
    MAX_OWN,
    LessonForm,
    LessonSource,
    chosen_in,
    class_in,
    set_up_lesson,
    store_lesson,
)
from app.classroom.lessons.storage import MAX_NAME, label_of, setup_of
from app.db.tables.library import ViolenceType
from app.library.deck_choice import NothingToDealError, pick_deck
from app.library.lists import in_use
from app.library.revisions import read_revisions
from app.web.problems import ProblemError
from app.web.visit import PageVisit, Visit

router = APIRouter()

Start = Literal["tables", "projector", "substitute"]


class PlanStart(LessonSource):
    start: Start = "tables"


@router.get("/lektion")
def lesson_form(visit: Visit, source: Annotated[LessonSource, Query()]) -> Response:
    return _show_form(visit, _filled_in(visit, source))


@router.get("/lektion/{handle}/nasta")
def next_lesson(visit: Visit, handle: str) -> Response:
    with visit.database.read() as session:
        lesson = owned_lesson(visit, session, handle)
        school_class = class_of(session, lesson)
    if school_class and holds(visit, school_class.key):
        return visit.redirect("class_page", handle=school_class.handle)
    setup = setup_of(lesson)
    earlier = asdict(setup) | asdict(setup.choice) | {"after": handle}
    earlier |= {"minutes": str(setup.minutes or ""), "way": setup.way or "any"}
    return _show_form(visit, LessonForm.model_validate(earlier))


@router.post("/lektion")
def start_lesson(visit: Visit, form: Annotated[LessonForm, Form()]) -> Response:
    return _start(visit, form, "overview")


@router.post("/lektionsplaner")
def start_plan(visit: Visit, form: Annotated[PlanStart, Form()]) -> Response:
    """One press: the rest is as the class usually has it."""
    filled_in = _filled_in(visit, form)
    if form.plan and not chosen_in(visit, form, tuple(filled_in.left_out)).cards:
        return visit.redirect("lesson_plan", slug=form.plan, klass=form.klass)  # it says why
    if form.start == "projector":
        filled_in.way = "projector"
    return _start(
        visit, filled_in, "substitute_sheet" if form.start == "substitute" else "overview"
    )


def _filled_in(visit: PageVisit, source: LessonSource) -> LessonForm:
    with visit.database.read() as session:
        usual = settings_of(class_in(visit, session, source))
    return LessonForm.model_validate(
        source.model_dump() | usual.model_dump() | {"way": usual.way or "any"}
    )


def _start(visit: PageVisit, form: LessonForm, next_page: str) -> Response:
    with visit.database.read() as session:
        types = in_use(session, ViolenceType)
        school_class = class_in(visit, session, form)
    if errors := dict(form.faults(types)):
        return _show_form(visit, form, errors)
    own = list(form.own(types).values())
    try:
        setup = set_up_lesson(visit, form, school_class, has_own=bool(own))
        lesson = store_lesson(visit, form, setup, own)
    except NothingToDealError as error:
        return _show_form(visit, form, {"deck-count": str(error)})
    except ProblemError as refusal:  # on the form, which may hold scenarios of their own
        errors = {"deck-count": f"{refusal.heading}. {refusal.advice}"}
        return _show_form(visit, form, errors, refusal.status)
    response = visit.redirect(next_page, handle=lesson.handle)
    # A class's key opens its lessons, so they need no place in the cookie.
    return response if school_class else remember_key(visit, response, LESSONS_COOKIE, lesson.key)


def _show_form(
    visit: PageVisit, form: LessonForm, errors: dict[str, str] | None = None, status: int = 422
) -> Response:
    with visit.database.read() as session:
        school_class = class_in(visit, session, form)
        types = in_use(session, ViolenceType)
        earlier = lessons_on_device(visit, session)
        classes = classes_on_device(visit, session)
    always_out = settings_of(school_class).left_out
    picker = None if form.plan or form.scenario else pick_deck(visit.database, form)
    chosen = chosen_in(visit, form, always_out)
    titles = read_revisions(visit.database, (card.revision_id for card in chosen.cards))
    return visit.render(
        "classroom/lessons/lesson_form.html",
        status=status if errors else 200,
        form=form,
        errors=errors or {},
        picker=picker,
        plan=find_plan(form.plan) if form.plan else None,
        chosen=[(titles[card.revision_id], found.language) for card, found in chosen.sets.items()],
        school_class=school_class,
        always_out=always_out,
        classes=classes,
        types=types,
        own=form.own(types),
        max_own=MAX_OWN,
        max_name=MAX_NAME,
        earlier=[(lesson, label_of(visit, lesson)) for lesson in earlier],
    )
