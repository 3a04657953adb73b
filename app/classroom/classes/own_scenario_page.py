"""Writing, changing and erasing a class's own scenario, in the same form as an admin's."""

from typing import Annotated, Literal

from fastapi import Form, Query, Response
from pydantic import BaseModel, ValidationError
from sqlmodel import Session

from app.classroom.access import check_owns_class, classes_on_device, owned_class
from app.classroom.classes.own_scenarios import (
    MAX_OWN,
    OwnScenario,
    erase_own_scenario,
    own_scenarios_of,
    save_own_scenario,
)
from app.classroom.classes.storage import add_class, change_class, class_lock
from app.classroom.keys import CLASSES_COOKIE, DeviceKeys, Keys, router_with_keys
from app.classroom.lessons.form import LessonForm
from app.classroom.lessons.form_page import show_lesson_form
from app.classroom.lessons.plan_choice import owned_plan
from app.classroom.limits import MAX_NAME, class_name_fault
from app.db.tables.classroom import SchoolClass
from app.db.tables.library import Place, ViolenceType
from app.db.trusted_time import mark_used
from app.i18n import _
from app.library.chosen import MAX_CHOSEN, ScenarioIds
from app.library.faults import faults
from app.library.lists import in_use
from app.library.plans.teachers_plans import change_plan, give_to_class, plan_lock
from app.library.scenario import ScenarioText
from app.library.scenario_form import ScenarioForm
from app.library.topics import read_topics
from app.library.use_counts import Use
from app.matches.counting import count_start
from app.movelog import is_token
from app.web.forms import Line, Number
from app.web.problems import ProblemError, problem_for
from app.web.quota import STARTS_IN_A_LESSON
from app.web.visit import PageVisit, Visit

router = router_with_keys()


class Origin(BaseModel):
    """The page that the teacher came from, and goes back to."""

    till: Literal["klass", "plan", "andra"] = "klass"
    klass: Line = ""
    plan: Line = ""
    own: ScenarioIds = []  # those that were ticked there
    nummer: Number = 0  # the id of the scenario to change, or 0 for a new one


class OwnScenarioForm(ScenarioForm, Origin):
    class_name: Line = ""  # of a new class to keep it, if `klass` is empty
    lesson: str = ""  # the form that starts a lesson, as JSON, if the teacher came from it


class FromLessonForm(LessonForm):
    nummer: Number = 0


@router.get("/eget-scenario")
def write_own_scenario(visit: Visit, keys: Keys, origin: Annotated[Origin, Query()]) -> Response:
    return _show(visit, keys, _filled_in(visit, keys, origin))


@router.post("/eget-scenario/fran-lektion")
def write_own_before_lesson(
    visit: Visit, keys: Keys, form: Annotated[FromLessonForm, Form()]
) -> Response:
    """Opens the scenario form, and carries the lesson's form along in a hidden field.

    So no ticked topic is lost, or put in a URL.
    """
    filled = _filled_in(visit, keys, Origin(klass=form.klass, nummer=form.nummer))
    filled.lesson = form.model_dump_json(exclude={"nummer"}, exclude_defaults=True)
    return _show(visit, keys, filled)


def _filled_in(visit: PageVisit, keys: DeviceKeys, origin: Origin) -> OwnScenarioForm:
    if not (origin.klass or origin.nummer):
        return OwnScenarioForm.model_validate(dict(origin))
    with visit.database.read() as session:
        school_class = owned_class(keys, session, origin.klass)
        own = _find(session, school_class, origin.nummer) if origin.nummer else None
    shown = dict(ScenarioForm.showing(own.text, own.revision_id)) if own else {}
    return OwnScenarioForm.model_validate(shown | dict(origin))


@router.post("/eget-scenario")
def keep_own_scenario(
    visit: Visit, keys: Keys, form: Annotated[OwnScenarioForm, Form()]
) -> Response:
    try:
        lesson = LessonForm.model_validate_json(form.lesson) if form.lesson else None
    except ValidationError:
        raise problem_for(400) from None
    if lesson and form.action == "back":
        return show_lesson_form(visit, keys, lesson)
    with visit.database.read() as session:
        type_keys = [kind.key for kind in in_use(session, ViolenceType)]
        places = [place.key for place in in_use(session, Place)]
    text = form.content(type_keys).changed(place=form.place if form.place in places else "")
    errors = dict(faults(text, type_keys))
    if not form.klass and (fault := class_name_fault(form.class_name)):
        errors["class_name"] = fault
    if errors:
        return _show(visit, keys, form, errors, 422)
    try:
        school_class, number = _save(visit, keys, form, text)
    except ProblemError as problem:  # on the form, so that what was typed stays
        errors = {"text": problem.message}
        return _show(visit, keys, form, errors, problem.status)
    if not form.klass:
        keys.keep(CLASSES_COOKIE, school_class.key, until_saved=True)
    added = [] if form.nummer else [number]
    own = [*(lesson or form).own, *added][-MAX_CHOSEN:]
    chosen = {"klass": school_class.handle, "own": own}
    if lesson:
        return show_lesson_form(visit, keys, lesson.model_copy(update=chosen))
    return visit.redirect_to(_way_back(visit, form.model_copy(update=chosen)))


def _save(
    visit: PageVisit, keys: DeviceKeys, form: OwnScenarioForm, text: ScenarioText
) -> tuple[SchoolClass, int]:
    lock = class_lock(form.klass) if is_token(form.klass) else None
    with visit.database.write_keyed(lock) as session:
        if form.klass:
            school_class = owned_class(keys, session, form.klass)
        else:
            school_class = add_class(session, form.class_name, visit.now)
            count_start(visit, session, Use.CLASS)
        _check_may_save(session, school_class, form)
        number = save_own_scenario(session, school_class.id, form.nummer, text, visit.now)
        if form.till == "andra" and not form.nummer and is_token(form.plan):
            _add_to_plan(visit, keys, session, form.plan, school_class.id, number)
        mark_used(school_class, visit.now)
        visit.quota.admit(session, visit.client_address, visit.now, STARTS_IN_A_LESSON)
    return school_class, number


def _check_may_save(session: Session, school_class: SchoolClass, form: OwnScenarioForm) -> None:
    if form.nummer:
        current = _find(session, school_class, form.nummer).revision_id
        if current != form.based_on:
            form.based_on = current  # so that the next press goes through
            advice = _("Det du skrev är inte sparat. Tryck igen om ditt ska gälla.")
            raise ProblemError(409, _("Någon annan har ändrat scenariot"), advice)
    elif len(own_scenarios_of(session, school_class.id)) >= MAX_OWN:
        advice = _("En klass kan ha högst %(limit)s egna scenarier. Radera något först.")
        raise ProblemError(409, _("Klassen är full"), advice % {"limit": MAX_OWN})


def _add_to_plan(
    visit: PageVisit, keys: DeviceKeys, session: Session, handle: str, class_id: int, number: int
) -> None:
    visit.database.lock(session, plan_lock(handle))
    _slug, stored, plan, _number = owned_plan(keys, session, handle)
    if stored.class_id is None:
        give_to_class(session, stored, class_id)
    if stored.class_id == class_id and len(plan.own) + len(plan.scenarios) < MAX_CHOSEN:
        change_plan(
            session, stored, plan.model_copy(update={"own": (*plan.own, number)}), visit.now
        )


@router.get("/klass/{handle}/scenarier/{number}/radera")
def confirm_erasing_own(visit: Visit, keys: Keys, handle: str, number: Number) -> Response:
    with visit.database.read() as session:
        own = _find(session, owned_class(keys, session, handle), number)
    template = "classroom/classes/erase_own_scenario.html"
    return visit.render(template, handle=handle, number=number, scenario=own.text)


@router.post("/klass/{handle}/scenarier/{number}/radera")
def erase_own(visit: Visit, keys: Keys, handle: str, number: Number) -> Response:
    with change_class(visit.database, handle) as (session, school_class):
        erase_own_scenario(session, check_owns_class(keys, school_class).id, number)
    visit.database.purge_deleted()
    return visit.redirect("class_page", handle=handle)


def _find(session: Session, school_class: SchoolClass, number: int) -> OwnScenario:
    if (own := own_scenarios_of(session, school_class.id).get(number)) is None:
        raise ProblemError(404, _("Scenariot finns inte längre"), problem_for(404).advice)
    return own


def _way_back(visit: PageVisit, origin: Origin) -> str:
    klass, plan = origin.klass or None, origin.plan or None
    if plan and origin.till == "andra":
        return f"{visit.url('edit_plan', handle=plan)}#scenarios"
    if plan and origin.till == "plan":
        return visit.url("lesson_plan", slug=plan, klass=origin.klass, own=origin.own)
    if klass:
        return f"{visit.url('class_page', handle=klass, own=origin.own)}#own"
    return visit.url("lesson_form")


def _show(
    visit: PageVisit,
    keys: DeviceKeys,
    form: OwnScenarioForm,
    errors: dict[str, str] | None = None,
    status: int = 200,
) -> Response:
    with visit.database.read() as session:
        classes = classes_on_device(keys, session)
        school_class = next((each for each in classes if each.handle == form.klass), None)
        types, places = in_use(session, ViolenceType), in_use(session, Place)
        topics = read_topics(session)
    return visit.render(
        "classroom/classes/own_scenario.html",
        status,
        form=form,
        errors=errors or {},
        school_class=school_class,
        classes=classes,
        types=types,
        places=places,
        topics=topics,
        back=_way_back(visit, form),
        max_name=MAX_NAME,
    )
