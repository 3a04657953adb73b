"""Copying, moving, reordering, removing and restoring the scenarios that an admin has ticked."""

import re
from typing import Annotated, Literal

from fastapi import Form, Query, Response
from pydantic import Field
from sqlmodel import Session, col, select

from app.accounts.guard import Admin, admin_router
from app.db import among
from app.db.tables.library import Revision, Scenario, ScenarioSet
from app.editor.placing import copy_scenarios, move_scenario, place_scenarios
from app.editor.scenarios import get_or_404, scenario_rows
from app.editor.search import PAGE_SIZE, Search
from app.i18n import _
from app.library.revisions import text_of
from app.web.forms import Line, Number
from app.web.visit import PageVisit, Visit

router = admin_router()
_ASKS_MORE = {"relabel": "relabel_form", "reorder": "reorder_form"}


class Selection(Search):
    """The ticked scenarios, and the search to return to afterwards."""

    action: Literal["copy", "move", "remove", "restore", "relabel", "reorder"]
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
        elif form.action in _ASKS_MORE:
            return visit.redirect(_ASKS_MORE[form.action], set_id=set_id, chosen=ids, **form.query)
        elif form.action == "copy":
            texts = {scenario.id: text_of(revision) for scenario, revision in chosen}
            ids = copy_scenarios(session, target.id, texts, admin.email, visit.now)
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


class Placement(Search):
    chosen: list[Number] = Field(default=[], max_length=PAGE_SIZE)
    place: Line = ""  # text, so that an invalid number gets a message of ours
    end: Literal["", "first", "last"] = ""


@router.get("/set/{set_id}/ordning")
def reorder_form(visit: Visit, set_id: Number, form: Annotated[Placement, Query()]) -> Response:
    return _show_order(visit, set_id, form)


@router.post("/set/{set_id}/ordning")
def reorder(visit: Visit, set_id: Number, form: Annotated[Placement, Form()]) -> Response:
    typed = {"first": "1", "last": "999999"}.get(form.end, form.place)
    if not re.fullmatch("[1-9][0-9]{0,5}", typed):
        return _show_order(visit, set_id, form, _("Skriv platsen med siffror, från 1 och uppåt."))
    with visit.database.write() as session:
        get_or_404(session, ScenarioSet, set_id)
        place = place_scenarios(session, set_id, form.chosen, int(typed))
    page = (place - 1) // PAGE_SIZE + 1
    return visit.redirect("edit_set", set_id=set_id, done="reordered", page=page)


def _show_order(visit: PageVisit, set_id: int, form: Placement, error: str = "") -> Response:
    with visit.database.read() as session:
        details = get_or_404(session, ScenarioSet, set_id)
        kept = [row for row in scenario_rows(session, set_id) if not row.removed]
    chosen = {number: row for number, row in enumerate(kept, start=1) if row.id in form.chosen}
    return visit.render(
        "editor/reorder.html",
        422 if error else 200,
        set=details,
        form=form,
        chosen=chosen,
        count=len(kept),
        error=error,
    )


def _chosen(session: Session, set_id: int, ids: list[int]) -> list[tuple[Scenario, Revision]]:
    """Those that are still in the set: another admin may have moved some."""
    query = (
        select(Scenario, Revision)
        .where(among(col(Scenario.id), ids), Scenario.set_id == set_id)
        .where(Revision.id == Scenario.revision_id, Revision.scenario_id == Scenario.id)
    )
    return list(session.exec(query.order_by(col(Scenario.position))))
