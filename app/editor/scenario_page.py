"""A scenario's pages: writing it, with a preview and advice, and its versions."""

import heapq
from typing import Annotated

from fastapi import Form, Response
from sqlmodel import Session, col, select

from app.accounts.guard import Admin, admin_router
from app.db.tables.library import Place, Revision, Scenario, ScenarioSet
from app.editor.advice import Advice, scenario_advice
from app.editor.conflicts import differences
from app.editor.placing import add_scenarios
from app.editor.scenario_form import Conflict, errors_in, save_edit
from app.editor.scenarios import get_or_404, scenario_or_404
from app.editor.sets import open_sets_besides
from app.editor.translation_pages import scenario_languages
from app.editor.violence_types import ViolenceTypes
from app.library.answer_counts import answers_to
from app.library.lists import all_entries
from app.library.revisions import save_revision, text_of
from app.library.scenario import ScenarioText
from app.library.scenario_form import ScenarioForm
from app.web.forms import Number
from app.web.problems import problem_for
from app.web.visit import PageVisit, Visit

router = admin_router()
Posted = Annotated[ScenarioForm, Form()]


@router.get("/set/{set_id}/nytt")
def new_scenario(visit: Visit, set_id: Number) -> Response:
    return _show(visit, set_id, None, ScenarioForm())


@router.post("/set/{set_id}/nytt")
def add_scenario(visit: Visit, admin: Admin, set_id: Number, form: Posted) -> Response:
    with visit.database.read() as session:
        get_or_404(session, ScenarioSet, set_id)
        types = ViolenceTypes.read(session)
    if form.action == "preview":
        return _show(visit, set_id, None, form)
    if errors := errors_in(form.content(types.names), types):
        return _show(visit, set_id, None, form, errors)
    with visit.database.write() as session:
        text = form.content(types.names)
        [scenario_id] = add_scenarios(session, set_id, [text], admin.email, visit.now)
    return _saved(visit, set_id, scenario_id, form)


@router.get("/scenario/{scenario_id}")
def edit_scenario(visit: Visit, scenario_id: Number) -> Response:
    with visit.database.read() as session:
        scenario, revision = scenario_or_404(session, scenario_id)
    form = ScenarioForm.showing(text_of(revision), revision.id)
    return _show(visit, scenario.set_id, scenario, form)


@router.post("/scenario/{scenario_id}")
def save_scenario(visit: Visit, admin: Admin, scenario_id: Number, form: Posted) -> Response:
    with visit.database.read() as session:
        scenario, _revision = scenario_or_404(session, scenario_id)
        types = ViolenceTypes.read(session)
    if form.action == "preview":
        return _show(visit, scenario.set_id, scenario, form)
    if errors := errors_in(form.content(types.names), types):
        return _show(visit, scenario.set_id, scenario, form, errors)
    with visit.database.write() as session:
        conflict = save_edit(session, scenario_id, form, types, admin.email, visit.now)
    if conflict:
        form = ScenarioForm.showing(conflict.both, conflict.theirs.id)
        return _show(visit, scenario.set_id, scenario, form, conflict=conflict)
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
    conflict: Conflict | None = None,
) -> Response:
    with visit.database.read() as session:
        details = get_or_404(session, ScenarioSet, set_id)
        types = ViolenceTypes.read(session)
        content = form.content(types.names)
        advice = _advice(session, details, scenario.id if scenario else None, content)
        places = all_entries(session, Place)
        other_sets = open_sets_besides(session, set_id)
        answers = answers_to(session, [scenario.id]).get(scenario.id) if scenario else None
        languages = scenario_languages(session, scenario.id) if scenario else {}
    return visit.render(
        "editor/preview.html" if visit.is_htmx else "editor/scenario.html",
        status=409 if conflict else 422 if errors else 200,
        set=details,
        other_sets=other_sets,
        scenario=scenario,
        languages=languages,
        form=form,
        content=content,
        types=types,
        errors=errors or {},
        advice=advice,
        answers=answers,
        places=places,
        topics=types.sensitivity.topics,
        conflict=conflict,
        differences=differences(text_of(conflict.theirs), conflict.mine, types.names)
        if conflict
        else [],
    )


_MOST_TO_COMPARE = 200


def _advice(
    session: Session, details: ScenarioSet, own_id: int | None, scenario: ScenarioText
) -> list[Advice]:
    """A near-duplicate is looked for among those that share the most words with it."""
    if not scenario.text:
        return []
    query = select(Revision.title, Revision.text).where(
        Revision.id == Scenario.revision_id,
        Scenario.set_id == details.id,
        Scenario.id != own_id,
        ~col(Scenario.removed),
    )
    words = set(scenario.text.lower().split())
    rows = session.exec(query).all()
    nearest = heapq.nlargest(
        _MOST_TO_COMPARE, rows, key=lambda row: len(words.intersection(row[1].lower().split()))
    )
    others = [ScenarioText(title=title, text=text, required=()) for title, text in nearest]
    return scenario_advice(scenario, others, details.min_age)


@router.get("/scenario/{scenario_id}/versioner")
def scenario_history(
    visit: Visit, scenario_id: Number, old: Number = 0, new: Number = 0
) -> Response:
    """`old` and `new` count from 1, and are the last two unless given."""
    its_own = select(Revision).where(Revision.scenario_id == scenario_id)
    with visit.database.read() as session:
        scenario, _current = scenario_or_404(session, scenario_id)
        details, types = (
            get_or_404(session, ScenarioSet, scenario.set_id),
            ViolenceTypes.read(session),
        )
        revisions = session.exec(its_own.order_by(col(Revision.id))).all()
    new = new or len(revisions)
    old, new = sorted((old or max(new - 1, 1), new))
    if new > len(revisions):
        raise problem_for(404)
    older, newer = text_of(revisions[old - 1]), text_of(revisions[new - 1])
    return visit.render(
        "editor/history.html",
        set=details,
        scenario=scenario,
        revisions=revisions,
        old=old,
        new=new,
        differences=differences(older, newer, types.names),
    )


@router.post("/scenario/{scenario_id}/versioner")
def bring_back_revision(
    visit: Visit, admin: Admin, scenario_id: Number, revision_id: Annotated[Number, Form()]
) -> Response:
    """Restores an old text as a new revision, so that the restoring can be undone too."""
    with visit.database.write() as session:
        scenario, current = scenario_or_404(session, scenario_id)
        wanted = get_or_404(session, Revision, revision_id)
        if wanted.scenario_id != scenario_id:
            raise problem_for(404)
        if text_of(wanted) != text_of(current):
            saved = save_revision(session, scenario, text_of(wanted), admin.email, visit.now)
            if scenario.reviewed_revision_id == wanted.id:
                scenario.reviewed_revision_id = saved.id
    return visit.redirect("edit_scenario", scenario_id=scenario_id, done="brought_back")
