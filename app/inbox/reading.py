"""The inbox's pages: reading it, marking what is done, and erasing for good."""

import re
from typing import Annotated

from fastapi import Form, Query, Response

from app.accounts.guard import admin_router
from app.inbox.entries import (
    TABLES,
    Kind,
    count_entries,
    done_ids,
    erase,
    erase_if_done,
    mark,
    read_page,
)
from app.inbox.flags import reasons
from app.web.forms import Number
from app.web.paging import find_page
from app.web.problems import problem_for
from app.web.visit import Visit

PAGE_SIZE = 25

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
        "inbox/inbox.html",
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
    """Marks only the entries that the form lists, and none that has arrived since."""
    with visit.database.write() as session:
        mark(session, "message", message, done=done)
        mark(session, "flag", flag, done=done)
    return visit.redirect("inbox", klara=None if done else 1)


@router.get("/inkorg/radera-klara")
def confirm_erasing_done(visit: Visit) -> Response:
    with visit.database.read() as session:
        listed = [f"{kind}{entry_id}" for kind in TABLES for entry_id in done_ids(session, kind)]
    return visit.render("inbox/erase_done.html", listed=listed)


@router.post("/inkorg/radera-klara")
def erase_done(visit: Visit, listed: Annotated[str, Form()] = "") -> Response:
    """Erases only the entries that the confirmation page listed."""
    with visit.database.write() as session:
        for kind in TABLES:
            ids = map(int, re.findall(rf"{kind}([0-9]{{1,9}})\b", listed))
            erase_if_done(session, kind, ids)
    visit.database.purge_deleted()
    return visit.redirect("inbox", raderat=1)


@router.get("/inkorg/{kind}/{entry_id}/radera")
def confirm_erasing(visit: Visit, kind: Kind, entry_id: Number) -> Response:
    with visit.database.read() as session:
        if (row := session.get(TABLES[kind], entry_id)) is None:
            raise problem_for(404)
    return visit.render("inbox/erase.html", kind=kind, row=row, reasons=reasons())


@router.post("/inkorg/{kind}/{entry_id}/radera")
def erase_entry(visit: Visit, kind: Kind, entry_id: Number) -> Response:
    with visit.database.write() as session:
        erase(session, kind, entry_id)
    visit.database.purge_deleted()
    return visit.redirect("inbox", raderat=1)
