"""Writing a scenario, with its preview and advice."""

from typing import Annotated

from fastapi import Form, Response

from app.accounts.guard import Admin, admin_router
from app.db.tables.library import Scenario, ScenarioSet
from app.editor import advising
from app.editor.comparing import differences
from app.editor.contents import Marks
from app.editor.finding import find, find_scenario
from app.editor.saving import Clash, save_edit, save_new
from app.editor.scenario_form import ScenarioForm, errors_in
from app.editor.sets import open_sets_besides
from app.library.revisions import text_of
from app.library.scenario import SENSITIVE_TOPICS_IN
from app.web.forms import Number
from app.web.visit import PageVisit, Visit

router = admin_router()
Posted = Annotated[ScenarioForm, Form()]


@router.get("/set/{set_id}/nytt")
def new_scenario(visit: Visit, set_id: Number) -> Response:
    return _show(visit, set_id, None, ScenarioForm())


@router.post("/set/{set_id}/nytt")
def add_scenario(visit: Visit, admin: Admin, set_id: Number, form: Posted) -> Response:
    with visit.database.read() as session:
        find(session, ScenarioSet, set_id)
        marks = Marks.read(session)
    if form.action == "preview":
        return _show(visit, set_id, None, form)
    if errors := errors_in(form.content(marks), marks):
        return _show(visit, set_id, None, form, errors)
    with visit.database.write() as session:
        scenario_id = save_new(session, set_id, form.content(marks), admin.email, visit.now)
    return _saved(visit, set_id, scenario_id, form)


@router.get("/scenario/{scenario_id}")
def edit_scenario(visit: Visit, scenario_id: Number) -> Response:
    with visit.database.read() as session:
        scenario, revision = find_scenario(session, scenario_id)
    form = ScenarioForm.showing(text_of(revision), revision.id)
    return _show(visit, scenario.set_id, scenario, form)


@router.post("/scenario/{scenario_id}")
def save_scenario(visit: Visit, admin: Admin, scenario_id: Number, form: Posted) -> Response:
    with visit.database.read() as session:
        scenario, _revision = find_scenario(session, scenario_id)
        marks = Marks.read(session)
    if form.action == "preview":
        return _show(visit, scenario.set_id, scenario, form)
    if errors := errors_in(form.content(marks), marks):
        return _show(visit, scenario.set_id, scenario, form, errors)
    with visit.database.write() as session:
        clash = save_edit(session, scenario_id, form, marks, admin.email, visit.now)
    if clash:
        form = ScenarioForm.showing(clash.both, clash.theirs.id)
        return _show(visit, scenario.set_id, scenario, form, clash=clash)
    return _saved(visit, scenario.set_id, scenario_id, form)


def _saved(visit: PageVisit, set_id: int, scenario_id: int, form: ScenarioForm) -> Response:
    if form.action == "save_and_add":
        return visit.redirect("new_scenario", set_id=set_id, done="saved_and_next")
    return visit.redirect("edit_scenario", scenario_id=scenario_id, done="saved")


def _show(
    visit: PageVisit,
    set_id: int,
    scenario: Scenario | None,
    form: ScenarioForm,
    errors: dict[str, str] | None = None,
    clash: Clash | None = None,
) -> Response:
    with visit.database.read() as session:
        details = find(session, ScenarioSet, set_id)
        marks = Marks.read(session)
        content = form.content(marks)
        advice = advising.on_scenario(session, details, scenario.id if scenario else None, content)
        other_sets = open_sets_besides(session, set_id)
    return visit.render(
        "editor/preview.html" if visit.is_htmx else "editor/scenario.html",
        status=409 if clash else 422 if errors else 200,
        set=details,
        other_sets=other_sets,
        scenario=scenario,
        form=form,
        content=content,
        marks=marks,
        errors=errors or {},
        advice=advice,
        sensitive_topics=SENSITIVE_TOPICS_IN,
        clash=clash,
        differences=differences(text_of(clash.theirs), clash.mine, marks.names) if clash else [],
    )
