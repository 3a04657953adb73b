"""The admins' pages for the site's plans: the list, the editor and the versions."""

from dataclasses import dataclass
from functools import partial
from typing import Annotated, Literal

from fastapi import Form, Query, Response
from sqlmodel import Session

from app.accounts.guard import Admin, admin_router
from app.library.plans import managing
from app.library.plans.plan import Plan
from app.library.plans.revisions import plan_in, revisions_of
from app.library.plans.site_plans import all_site_plans
from app.plans.editor import Editing, show_editor, take_editor_form
from app.plans.form import PlanForm
from app.plans.picker import PickerQuery, PickForm, show_picker, take_pick
from app.plans.scenarios import lost_scenarios
from app.web.forms import Number
from app.web.problems import problem_for
from app.web.visit import PageVisit, Visit

router = admin_router()


@dataclass
class _SiteEditing(Editing):
    """Changes are a draft until "Spara", so that no teacher meets a plan half-way."""

    author: str

    def address(self, page: str, **query: object) -> str:
        if page == "done":
            return f"{self.visit.url('list_plans', sparad=self.stored.id)}#plan-{self.stored.id}"
        route = "find_for_site_plan" if page == "picker" else "edit_site_plan"
        return self.visit.url(route, plan_id=self.stored.id, **query)

    def store(self, session: Session, plan: Plan, *, done: bool) -> None:
        plan = plan.model_copy(update={"own": ()})
        if done:
            managing.save_version(session, self.stored, plan, self.author, self.visit.now)
        else:
            managing.keep_draft(session, self.stored, plan)


def _open(visit: PageVisit, admin: Admin, plan_id: int, session: Session) -> _SiteEditing:
    if (stored := managing.find_site_plan(session, plan_id)) is None:
        raise problem_for(404)
    return _SiteEditing(visit, stored, managing.draft_of(session, stored), admin.email)


@router.get("/planer")
def list_plans(visit: Visit, sparad: Number | None = None) -> Response:
    with visit.database.read() as session:
        plans = list(all_site_plans(session).values())
    lost = lost_scenarios(visit.database, plans)
    return visit.render("plans/admin_list.html", plans=plans, lost=lost, saved=sparad)


@router.post("/planer")
def add_site_plan(visit: Visit, admin: Admin) -> Response:
    with visit.database.write() as session:
        added = managing.add_plan(session, admin.email, visit.now)
    return visit.redirect("edit_site_plan", plan_id=added.id)


@router.get("/planer/{plan_id}")
def edit_site_plan(
    visit: Visit, admin: Admin, plan_id: Number, steg: Number | None = None
) -> Response:
    with visit.database.read() as session:
        editing = _open(visit, admin, plan_id, session)
    return show_editor(editing, open_step=steg)


@router.post("/planer/{plan_id}")
def change_site_plan(
    visit: Visit, admin: Admin, plan_id: Number, form: Annotated[PlanForm, Form()]
) -> Response:
    return take_editor_form(
        visit, form, visit.database.write(), partial(_open, visit, admin, plan_id)
    )


@router.get("/planer/{plan_id}/scenarier")
def find_for_site_plan(
    visit: Visit, admin: Admin, plan_id: Number, query: Annotated[PickerQuery, Query()]
) -> Response:
    with visit.database.read() as session:
        editing = _open(visit, admin, plan_id, session)
    return show_picker(editing, query)


@router.post("/planer/{plan_id}/scenarier")
def pick_for_site_plan(
    visit: Visit, admin: Admin, plan_id: Number, form: Annotated[PickForm, Form()]
) -> Response:
    opener = partial(_open, visit, admin, plan_id)
    return take_pick(visit.database, form, visit.database.write(), opener)


@router.post("/planer/{plan_id}/status")
def set_plan_status(
    visit: Visit,
    admin: Admin,
    plan_id: Number,
    status: Annotated[Literal["published", "retired"], Form()],
) -> Response:
    with visit.database.write() as session:
        stored = _open(visit, admin, plan_id, session).stored
        stored.published, stored.retired = status == "published", status == "retired"
    return visit.redirect_to(f"{visit.url('list_plans')}#plan-{plan_id}")


@router.post("/planer/{plan_id}/plats")
def move_site_plan(
    visit: Visit, admin: Admin, plan_id: Number, place: Annotated[Number, Form()]
) -> Response:
    with visit.database.write() as session:
        managing.move_to(session, _open(visit, admin, plan_id, session).stored, place)
    return visit.redirect_to(f"{visit.url('list_plans')}#plan-{plan_id}")


@router.post("/planer/{plan_id}/utkast")
def discard_plan_draft(visit: Visit, admin: Admin, plan_id: Number) -> Response:
    with visit.database.write() as session:
        _open(visit, admin, plan_id, session).stored.draft = None
    return visit.redirect("edit_site_plan", plan_id=plan_id)


@router.get("/planer/{plan_id}/versioner")
def plan_history(visit: Visit, admin: Admin, plan_id: Number) -> Response:
    with visit.database.read() as session:
        editing = _open(visit, admin, plan_id, session)
        versions = [(revision, plan_in(revision)) for revision in revisions_of(session, plan_id)]
    return visit.render("plans/admin_history.html", editing=editing, versions=versions)


@router.post("/planer/{plan_id}/versioner")
def bring_back_plan(
    visit: Visit, admin: Admin, plan_id: Number, version: Annotated[Number, Form()]
) -> Response:
    with visit.database.write() as session:
        editing = _open(visit, admin, plan_id, session)
        revisions = revisions_of(session, plan_id)
        if not 1 <= version <= len(revisions):
            raise problem_for(404)
        editing.store(session, plan_in(revisions[version - 1]), done=True)
    return visit.redirect("plan_history", plan_id=plan_id)
