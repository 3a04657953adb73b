"""The statistics page, and its spreadsheet."""

from typing import Annotated

from fastapi import Query, Response

from app.accounts.guard import admin_router
from app.db.tables.library import ViolenceType
from app.i18n import _
from app.library.answer_counts import PAGE_SIZE, Order, answers_to, page_of_figures
from app.library.lists import all_entries
from app.library.sets import all_sets, slug_of
from app.library.use_counts import read_use
from app.spreadsheets.writing import FORMATS
from app.stats.use import as_xlsx, column_names, twelve_months, years_in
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
    year: Annotated[int | None, Query(ge=1900, le=9000)] = None,
) -> Response:
    today = visit.now.astimezone(visit.settings.time_zone)
    with visit.database.read() as session:
        sets = all_sets(session)
        chosen = next((found for found in sets if set_id in (None, found.id)), None)
        if chosen is None:
            raise problem_for(404)
        rows = page_of_figures(session, chosen.id, order, page)
        answers = answers_to(session, [row.scenario_id for row in rows])
        types = all_entries(session, ViolenceType)
        use = read_use(session)
    return visit.render(
        "stats/page.html",
        period=twelve_months(use, year or today.year, 12 if year else today.month),
        year=year,
        years=years_in(use),
        columns=column_names(),
        sets=sets,
        chosen=chosen,
        order=order,
        page=page,
        rows=rows[:PAGE_SIZE],
        answers=answers,
        types=types,
        has_more=len(rows) > PAGE_SIZE,
    )


@router.get("/statistik/anvandning")
def download_use(visit: Visit) -> Response:
    with visit.database.read() as session:
        use, set_names = read_use(session), {each.id: each.name for each in all_sets(session)}
    name = slug_of(_("Användning")) + ".xlsx"
    return Response(
        as_xlsx(use, set_names),
        media_type=FORMATS["xlsx"].media_type,
        headers={"Content-Disposition": f'attachment; filename="{name}"'},
    )
