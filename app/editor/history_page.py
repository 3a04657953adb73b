"""A scenario's revisions: who saved what and when, compared, and brought back."""

from typing import Annotated

from fastapi import Form, Response
from sqlmodel import col, select

from app.accounts.guard import Admin, admin_router
from app.db.tables.library import Revision, ScenarioSet
from app.editor.comparing import differences
from app.editor.contents import Marks
from app.editor.finding import find, find_scenario
from app.library.revisions import save_revision, text_of
from app.web.forms import Number
from app.web.problems import problem_for
from app.web.visit import Visit

router = admin_router()


@router.get("/scenario/{scenario_id}/versioner")
def scenario_history(
    visit: Visit, scenario_id: Number, old: Number = 0, new: Number = 0
) -> Response:
    """`old` and `new` count from 1, and are the last two unless given."""
    its_own = select(Revision).where(Revision.scenario_id == scenario_id)
    with visit.database.read() as session:
        scenario, _current = find_scenario(session, scenario_id)
        details, marks = find(session, ScenarioSet, scenario.set_id), Marks.read(session)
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
        differences=differences(older, newer, marks.names),
    )


@router.post("/scenario/{scenario_id}/versioner")
def bring_back_revision(
    visit: Visit, admin: Admin, scenario_id: Number, revision_id: Annotated[Number, Form()]
) -> Response:
    """As a new revision, so that this too can be taken back."""
    with visit.database.write() as session:
        scenario, current = find_scenario(session, scenario_id)
        wanted = find(session, Revision, revision_id)
        if wanted.scenario_id != scenario_id:
            raise problem_for(404)
        if text_of(wanted) != text_of(current):
            save_revision(session, scenario, text_of(wanted), admin.email, visit.now)
    return visit.redirect("edit_scenario", scenario_id=scenario_id, done="brought_back")
