"""The inbox: marking what is done, and erasing for good."""

from typing import Annotated

from fastapi import Form, Query, Response
from sqlmodel import col, delete, update

from app.accounts.guard import admin_router
from app.site import Visit
from app.support.flags import reasons
from app.support.inbox import PAGE_SIZE, TABLES, Kind, count_entries, read_page
from app.web.forms import Number
from app.web.paging import find_page
from app.web.problems import problem_for

router = admin_router()

ShowsDone = Annotated[bool, Query(alias="klara")]
Numbers = Annotated[list[Number], Form(default_factory=list, max_length=PAGE_SIZE)]


@router.get("/inkorg")
def inbox(
    visit: Visit, done: ShowsDone = False, wanted: Annotated[Number, Query(alias="sida")] = 1
) -> Response:
    with visit.database.read() as session:
        counts = {state: count_entries(session, done=state) for state in (False, True)}
        page = find_page(wanted, counts[done], PAGE_SIZE)
        entries = read_page(session, page.rows, done=done)
    return visit.render(
        "support/inbox.html",
        entries=entries,
        done=done,
        counts=counts,
        page=page.number,
        pages=page.last,
        reasons=reasons(),
    )


@router.post("/inkorg")
def mark_entries(
    visit: Visit, done: Annotated[bool, Form()], message: Numbers, flag: Numbers
) -> Response:
    """The form names its entries, so nothing that came since the page was drawn is marked."""
    with visit.database.write() as session:
        for table, ids in zip(TABLES.values(), (message, flag), strict=True):
            session.exec(update(table).where(col(table.id).in_(ids)).values(done=done))
    return visit.redirect("inbox", klara=None if done else 1)


@router.get("/inkorg/radera-klara")
def confirm_erasing_done(visit: Visit) -> Response:
    with visit.database.read() as session:
        count = count_entries(session, done=True)
    return visit.render("support/erase_done.html", count=count)


@router.post("/inkorg/radera-klara")
def erase_done(visit: Visit) -> Response:
    with visit.database.write() as session:
        for table in TABLES.values():
            session.exec(delete(table).where(col(table.done)))
    return visit.redirect("inbox", raderat=1)


@router.get("/inkorg/{kind}/{entry_id}/radera")
def confirm_erasing(visit: Visit, kind: Kind, entry_id: Number) -> Response:
    with visit.database.read() as session:
        if (row := session.get(TABLES[kind], entry_id)) is None:
            raise problem_for(404)
    return visit.render("support/erase.html", kind=kind, row=row, reasons=reasons())


@router.post("/inkorg/{kind}/{entry_id}/radera")
def erase_entry(visit: Visit, kind: Kind, entry_id: Number) -> Response:
    with visit.database.write() as session:
        session.exec(delete(TABLES[kind]).filter_by(id=entry_id))
    return visit.redirect("inbox", raderat=1)
