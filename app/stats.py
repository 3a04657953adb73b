"""The statistics page: how the scenarios of a set have fared."""

from typing import Annotated

from fastapi import Query, Response

from app.accounts.guard import admin_router
from app.db.tables.library import ViolenceType
from app.library.answer_counts import PAGE_SIZE, Order, answers_to, page_of_figures
from app.library.lists import all_entries
from app.library.sets import all_sets
from app.web.forms import Number
from app.web.problems import problem_for
from app.web.visit import Visit

router = admin_router()


@router.get("/statistik")
def scenario_stats(
    visit: Visit,
    set_id: Number | None = None,
    order: Order = Order.FLAGGED,
    page: Annotated[int, Query(ge=1, le=10_000)] = 1,
) -> Response:
    with visit.database.read() as session:
        sets = all_sets(session)
        chosen = next((found for found in sets if set_id in (None, found.id)), None)
        if chosen is None:
            raise problem_for(404)
        rows = page_of_figures(session, chosen.id, order, page)
        answers = answers_to(session, [row.scenario_id for row in rows])
        types = all_entries(session, ViolenceType)
    return visit.render(
        "stats/page.html",
        sets=sets,
        chosen=chosen,
        order=order,
        page=page,
        rows=rows[:PAGE_SIZE],
        answers=answers,
        types=types,
        has_more=len(rows) > PAGE_SIZE,
    )
