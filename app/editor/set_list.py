"""The list of sets."""

from fastapi import Response
from sqlalchemy import func
from sqlmodel import col, select

from app.accounts.guard import admin_router
from app.db.tables.library import Scenario
from app.library.playable_sets import playable_sets
from app.library.sets import all_sets
from app.web.visit import Visit

router = admin_router()


@router.get("/set")
def list_sets(visit: Visit) -> Response:
    counting = select(Scenario.set_id, func.count()).where(~col(Scenario.removed))
    with visit.database.read() as session:
        sets = all_sets(session)
        counts = dict(session.exec(counting.group_by(col(Scenario.set_id))).all())
        playable = [offered.details.id for offered in playable_sets(session)]
    return visit.render("editor/sets.html", sets=sets, counts=counts, playable=playable)
