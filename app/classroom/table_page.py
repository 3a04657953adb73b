"""What the facilitator does to one table: answer its call, move its match, remove it."""

from typing import Annotated, Literal

from fastapi import APIRouter, Form, Response
from sqlmodel import Session, select

from app.classroom.codes import give_move_code
from app.classroom.invitation import invitation
from app.classroom.keys import controlled_lesson
from app.classroom.overview import back_to_overview
from app.db.tables.classroom import Lesson, LessonTable
from app.web.forms import Number
from app.web.problems import problem_for
from app.web.visit import Visit

router = APIRouter()

Order = Literal["answer", "move", "remove", "restore"]


@router.get("/lektion/{handle}/bord/{number}")
def table_page(visit: Visit, handle: str, number: Number) -> Response:
    with visit.database.read() as session:
        lesson = controlled_lesson(visit, session, handle)
        table = _table(session, lesson, number)
    expires = table.move_code_expires_at
    code = table.move_code if expires and expires > visit.now else None
    return visit.render(
        "classroom/table.html",
        lesson=lesson,
        table=table,
        code=code,
        joining=invitation(visit, visit.url("code_form", kod=code)),
    )


@router.post("/lektion/{handle}/bord/{number}")
def give_table_order(
    visit: Visit, handle: str, number: Number, order: Annotated[Order, Form()]
) -> Response:
    with visit.database.write() as session:
        lesson = controlled_lesson(visit, session, handle)
        table = _table(session, lesson, number)
        lesson.version += 1
        if order == "move":
            give_move_code(session, table, visit.now)
            return visit.redirect("table_page", handle=handle, number=number)
        table.calling = False
        if order != "answer":
            table.removed = order == "remove"
    return back_to_overview(visit, handle)


def _table(session: Session, lesson: Lesson, number: int) -> LessonTable:
    query = select(LessonTable).where(LessonTable.lesson_id == lesson.id)
    if (table := session.exec(query.where(LessonTable.number == number)).first()) is None:
        raise problem_for(404)
    return table
