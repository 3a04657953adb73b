"""The editor's routes for a teacher's own plan."""

from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import partial
from typing import Annotated

from fastapi import Form, Query, Response
from sqlmodel import Session

from app.classroom.classes.own_scenarios import OwnScenario, own_scenarios_of
from app.classroom.keys import DeviceKeys, Keys, router_with_keys
from app.classroom.lessons.plan_choice import owned_plan
from app.classroom.limits import check_space
from app.classroom.showing import LeftOut
from app.db.tables.classroom import SchoolClass
from app.library.plans.plan import Plan
from app.library.plans.teachers_plans import change_plan, no_such_plan, plan_lock
from app.library.playable_sets import Candidate
from app.library.topics import read_topics
from app.movelog import is_token
from app.plans.editor import Editing, show_editor, take_editor_form
from app.plans.form import PlanForm
from app.plans.picker import PickerQuery, PickForm, show_picker, take_pick
from app.web.forms import Number
from app.web.problems import ProblemError
from app.web.visit import PageVisit, Visit

router = router_with_keys()


@dataclass
class _TeachersEditing(Editing):
    """Every press saves, since nobody else is offered the plan."""

    keeper: SchoolClass | None
    left_out: LeftOut
    own: dict[int, OwnScenario]

    def address(self, page: str, **query: object) -> str:
        handle = self.stored.handle
        if page == "done":
            return self.visit.url("lesson_plan", slug=handle)
        if page == "writing":
            klass = self.keeper and self.keeper.handle
            origin = {"till": "andra", "plan": handle, "klass": klass}
            return self.visit.url("write_own_scenario", **origin, **query)
        route = "find_for_plan" if page == "picker" else "edit_plan"
        return self.visit.url(route, handle=handle, **query)

    def store(self, session: Session, plan: Plan, *, done: bool) -> None:
        """A list that the teacher chose is never filled up."""
        own = tuple(number for number in plan.own if number in self.own)
        plan = plan.model_copy(update={"own": own, "fill_from": ()})
        change_plan(session, self.stored, plan, self.visit.now)

    def may_show(self, candidate: Candidate) -> bool:
        return self.left_out.keys.isdisjoint(candidate.topics)

    def own_scenarios(self) -> dict[int, OwnScenario]:
        return self.own


def _open(visit: PageVisit, keys: DeviceKeys, handle: str, session: Session) -> _TeachersEditing:
    _slug, stored, plan, _number = owned_plan(keys, session, handle)
    keeper = session.get(SchoolClass, stored.class_id) if stored.class_id else None
    left_out = LeftOut.of(read_topics(session), keeper)
    own = own_scenarios_of(session, stored.class_id)
    return _TeachersEditing(visit, stored, plan, keeper, left_out, own)


def writing_plan(visit: PageVisit, handle: str) -> AbstractContextManager[Session]:
    if not is_token(handle):
        raise no_such_plan()
    return visit.database.write_keyed(plan_lock(handle))


@router.get("/lektionsplaner/{handle}/andra")
def edit_plan(visit: Visit, keys: Keys, handle: str, steg: Number | None = None) -> Response:
    with visit.database.read() as session:
        editing = _open(visit, keys, handle, session)
    return show_editor(editing, open_step=steg)


@router.post("/lektionsplaner/{handle}/andra")
def save_teachers_plan(
    visit: Visit, keys: Keys, handle: str, form: Annotated[PlanForm, Form()]
) -> Response:
    opener = partial(_open, visit, keys, handle)
    try:
        check_space(visit.quota)
    except ProblemError as problem:  # on the form, so that what was typed stays
        with visit.database.read() as session:
            editing = opener(session)
        errors = {"content": problem.message}
        return show_editor(editing, form.typed_over(editing.plan), errors, problem.status)
    return take_editor_form(visit, form, writing_plan(visit, handle), opener)


@router.get("/lektionsplaner/{handle}/scenarier")
def find_for_plan(
    visit: Visit, keys: Keys, handle: str, query: Annotated[PickerQuery, Query()]
) -> Response:
    with visit.database.read() as session:
        editing = _open(visit, keys, handle, session)
    return show_picker(editing, query)


@router.post("/lektionsplaner/{handle}/scenarier")
def pick_for_plan(
    visit: Visit, keys: Keys, handle: str, form: Annotated[PickForm, Form()]
) -> Response:
    check_space(visit.quota)
    opener = partial(_open, visit, keys, handle)
    return take_pick(visit.database, form, writing_plan(visit, handle), opener)
