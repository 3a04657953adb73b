"""What the facilitator does to the whole lesson. Each sets a state, so a retry changes nothing."""

from typing import Annotated, Literal

from fastapi import APIRouter, Form, Response
from sqlmodel import select

from app.classroom.codes import give_lesson_code
from app.classroom.keys import (
    controlled_lesson,
    find_lesson,
    hand_over_control,
    key_from,
    no_such_lesson,
)
from app.classroom.lessons import delete_lesson
from app.classroom.overview import back_to_overview
from app.db.tables.classroom import Lesson, LessonPhase
from app.movelog import is_token, new_token
from app.web.visit import Visit

router = APIRouter()

Order = Literal["warn", "unwarn", "lock", "unlock", "new_code"]


@router.post("/lektion/{handle}")
def give_order(
    visit: Visit, handle: str, order: Annotated[LessonPhase | Order, Form()]
) -> Response:
    with visit.database.write() as session:
        lesson = controlled_lesson(visit, session, handle)
        match order:
            case "warn" | "unwarn":
                lesson.warned = order == "warn"
            case "lock" | "unlock":
                lesson.locked = order == "lock"
            case "new_code":
                if lesson.code_expires_at <= visit.now:
                    give_lesson_code(session, lesson, visit.now)
            case _:
                lesson.phase = order
                lesson.warned &= order in (LessonPhase.PLAYING, LessonPhase.PAUSED)
        lesson.version += 1
    return back_to_overview(visit, handle)


@router.get("/spelledare/{key}")
def open_private_link(visit: Visit, key: str) -> Response:
    with visit.database.read() as session:
        lesson = is_token(key) and session.exec(select(Lesson).where(Lesson.key == key)).first()
    if not lesson:
        raise no_such_lesson()
    return hand_over_control(visit, lesson)


@router.post("/lektion/{handle}/ny-lank")
def replace_private_link(visit: Visit, handle: str, seed: Annotated[str, Form()] = "") -> Response:
    """The form decides the key, so that it can be sent again if the reply is lost."""
    key = key_from(handle, seed or new_token())
    with visit.database.write() as session:
        lesson = find_lesson(session, handle)
        if lesson.key != key:
            controlled_lesson(visit, session, handle).key = key
    return hand_over_control(visit, lesson)


@router.get("/lektion/{handle}/radera")
def confirm_deleting_lesson(visit: Visit, handle: str) -> Response:
    with visit.database.read() as session:
        lesson = controlled_lesson(visit, session, handle)
    return visit.render("classroom/delete.html", lesson=lesson)


@router.post("/lektion/{handle}/radera")
def erase_lesson(visit: Visit, handle: str) -> Response:
    with visit.database.write() as session:
        delete_lesson(session, controlled_lesson(visit, session, handle))
    return visit.redirect("lesson_form")
