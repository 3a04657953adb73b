"""Copying, moving, removing and restoring the scenarios that an admin has ticked."""

from typing import Annotated, Literal

from fastapi import Form, Response
from pydantic import Field
from sqlmodel import Session, col, select

from app.accounts.guard import Admin, admin_router
from app.db.tables.library import Revision, Scenario, ScenarioSet
from app.editor.scenarios import add_scenarios, get_or_404, move_scenario
from app.editor.search import PAGE_SIZE, Search
from app.library.revisions import text_of
from app.web.forms import Number
from app.web.visit import Visit

router = admin_router()


class Selection(Search):
    """With the search that it was made in, to come back to."""

    action: Literal["copy", "move", "remove", "restore"]
    chosen: list[Number] = Field(default=[], max_length=PAGE_SIZE)
    to: Number = 0  # a set; this one if left out


@router.post("/set/{set_id}/markerade")
def change_scenarios(
    visit: Visit, admin: Admin, set_id: Number, form: Annotated[Selection, Form()]
) -> Response:
    with visit.database.write() as session:
        target = get_or_404(session, ScenarioSet, form.to or set_id)
        chosen = _chosen(session, set_id, form.chosen)
        ids = [scenario.id for scenario, _revision in chosen]
        done: str = form.action
        if not chosen:
            done = "none_chosen"
        elif form.action == "copy":
            texts = [text_of(revision) for _scenario, revision in chosen]
            ids = add_scenarios(session, target.id, texts, admin.email, visit.now)
        elif form.action == "move" and target.id == set_id:
            done = "not_moved"
        else:
            for scenario, _revision in chosen:
                if form.action == "move":
                    move_scenario(session, scenario, target.id)
                else:
                    scenario.removed = form.action == "remove"
    if done == "copy" and len(ids) == 1:
        return visit.redirect("edit_scenario", scenario_id=ids[0], done="scenario_copied")
    return visit.redirect("edit_set", set_id=set_id, done=done, ids=ids, to=target.id, **form.query)


def _chosen(session: Session, set_id: int, ids: list[int]) -> list[tuple[Scenario, Revision]]:
    """Those that are still in the set: another admin may have moved some."""
    query = (
        select(Scenario, Revision)
        .where(col(Scenario.id).in_(ids), Scenario.set_id == set_id)
        .where(Revision.id == Scenario.revision_id, Revision.scenario_id == Scenario.id)
    )
    return list(session.exec(query.order_by(col(Scenario.position))))
