"""The facilitator's page for one table: moving its match to another tablet, or removing it."""

from typing import Annotated

from fastapi import Form, Response

from app.classroom.access import check_controls, controlled_lesson
from app.classroom.keys import Keys, router_with_keys
from app.classroom.lessons.codes import just_moved
from app.classroom.lessons.invitations import invitation
from app.classroom.lessons.orders import TableOrder, carry_out_at_table
from app.classroom.lessons.overview import back_to_overview
from app.classroom.lessons.storage import change_lesson
from app.classroom.lessons.tables import find_table
from app.web.forms import Number
from app.web.visit import Visit

router = router_with_keys()


@router.get("/lektion/{handle}/bord/{number}")
def table_page(visit: Visit, keys: Keys, handle: str, number: Number, shown: str = "") -> Response:
    """While it shows a code it polls itself, to say when the match has moved."""
    with visit.database.read() as session:
        lesson = controlled_lesson(keys, session, handle)
        table = find_table(session, lesson, number)
    expires = table.move_code_expires_at
    code = table.move_code if expires and expires > visit.now else None
    if polled := bool(shown) and visit.is_htmx:
        keys.note_poll(tables_moved=False)
    if shown == code:
        return Response(status_code=204)
    return visit.render(
        "classroom/lessons/table_move.html" if polled else "classroom/lessons/table.html",
        lesson=lesson,
        table=table,
        code=code,
        just_moved=just_moved(table, visit.now),
        joining=invitation(visit, visit.url("code_form", kod=code), lesson),
    )


@router.post("/lektion/{handle}/bord/{number}")
def give_table_order(
    visit: Visit, keys: Keys, handle: str, number: Number, order: Annotated[TableOrder, Form()]
) -> Response:
    with change_lesson(visit.database, handle) as (session, lesson):
        table = find_table(session, check_controls(keys, session, lesson), number)
        carry_out_at_table(visit.database, session, table, order, visit.now)
    if order == "move":
        return visit.redirect("table_page", handle=handle, number=number)
    return back_to_overview(visit, keys, handle)
