"""The inbox: reading it, marking what is done, and erasing for good."""

import re
from dataclasses import dataclass
from typing import Annotated, Literal

from fastapi import Form, Query, Response
from sqlmodel import Session, col, delete, func, select, update

from app.accounts.guard import admin_router
from app.db import Database, among
from app.db.tables.inbox import Flag, Message
from app.db.tables.library import Revision, Scenario, ScenarioSet
from app.inbox.flags import reasons
from app.web.forms import Number
from app.web.paging import find_page
from app.web.problems import problem_for
from app.web.visit import Visit

PAGE_SIZE = 25

Kind = Literal["message", "flag"]
TABLES: dict[Kind, type[Message] | type[Flag]] = {"message": Message, "flag": Flag}


@dataclass(frozen=True)
class Entry:
    kind: Kind
    row: Message | Flag
    revision: Revision | None = None  # the text as it was when it was flagged
    language: str = ""  # of that text


def count_entries(session: Session, *, done: bool) -> int:
    return sum(
        session.exec(select(func.count()).where(col(table.done) == done)).one()
        for table in TABLES.values()
    )


def count_waiting(database: Database) -> int:
    """For the admin's menu, since no mail tells anyone that something has come."""
    with database.read() as session:
        return count_entries(session, done=False)


def read_page(session: Session, rows: slice, *, done: bool) -> list[Entry]:
    """The newest first."""
    messages = select(Message).filter_by(done=done).order_by(col(Message.id).desc())
    flags = (
        select(Flag, Revision, ScenarioSet.language)
        .filter_by(done=done)
        .join(Revision, col(Revision.id) == Flag.revision_id)
        .join(Scenario, col(Scenario.id) == Flag.scenario_id)
        .join(ScenarioSet, col(ScenarioSet.id) == Scenario.set_id)
    )
    flags = flags.order_by(col(Flag.received_at).desc(), col(Flag.id).desc())
    entries = [
        *(Entry("message", message) for message in session.exec(messages.limit(rows.stop))),
        *(Entry("flag", *row) for row in session.exec(flags.limit(rows.stop))),
    ]
    entries.sort(key=lambda entry: entry.row.received_at, reverse=True)
    return entries[rows]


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
        for table, ids in zip(TABLES.values(), (message, flag), strict=True):
            session.exec(update(table).where(among(col(table.id), ids)).values(done=done))
    return visit.redirect("inbox", klara=None if done else 1)


@router.get("/inkorg/radera-klara")
def confirm_erasing_done(visit: Visit) -> Response:
    with visit.database.read() as session:
        listed = [
            f"{kind}{entry_id}"
            for kind, table in TABLES.items()
            for entry_id in session.exec(select(table.id).where(col(table.done)))
        ]
    return visit.render("inbox/erase_done.html", listed=listed)


@router.post("/inkorg/radera-klara")
def erase_done(visit: Visit, listed: Annotated[str, Form()] = "") -> Response:
    """Erases only the entries that the confirmation page listed."""
    with visit.database.write() as session:
        for kind, table in TABLES.items():
            ids = map(int, re.findall(rf"{kind}([0-9]{{1,9}})\b", listed))
            session.exec(delete(table).where(col(table.done), among(col(table.id), ids)))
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
        session.exec(delete(TABLES[kind]).filter_by(id=entry_id))
    visit.database.purge_deleted()
    return visit.redirect("inbox", raderat=1)
