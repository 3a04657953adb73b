"""Keeping a lesson: its private link, a substitute's link, its name and network, and deleting it.

A private link answers with the page itself. Word follows a redirect on its own, and would hand
the browser the new address without the cookie.
"""

from typing import Annotated

from fastapi import APIRouter, Form, Response
from sqlmodel import select

from app.classroom.classes.storage import past_of_class, unmet_first
from app.classroom.keys import (
    LESSONS_COOKIE,
    class_of,
    controlled_lesson,
    find_lesson,
    holds,
    key_from,
    no_such_lesson,
    owned_lesson,
    remember_key,
    substitute_key,
)
from app.classroom.lessons.codes import give_lesson_code, invitation, networks_to_pick
from app.classroom.lessons.overview import show_overview
from app.classroom.lessons.plan_pages import plan_of
from app.classroom.lessons.storage import (
    delete_lesson,
    label_of,
    name_fault,
    setup_of,
    stored,
    write_lesson,
)
from app.db.tables.classroom import Lesson
from app.movelog import is_token, new_token
from app.web.forms import Line
from app.web.visit import PageVisit, Visit

router = APIRouter()


@router.get("/spelledare/{key}")
def open_private_link(visit: Visit, key: str) -> Response:
    with visit.database.read() as session:
        lesson = is_token(key) and session.exec(select(Lesson).where(Lesson.key == key)).first()
    if not lesson:
        raise no_such_lesson()
    return remember_key(visit, show_overview(visit, lesson.handle), LESSONS_COOKIE, key)


@router.post("/lektion/{handle}/ny-lank")
def replace_private_link(visit: Visit, handle: str, seed: Annotated[Line, Form()] = "") -> Response:
    """The form decides the key, so that it can be sent again if the reply is lost."""
    key = key_from(handle, seed or new_token())
    with write_lesson(visit, handle) as session:
        if find_lesson(session, handle).key != key:
            owned_lesson(visit, session, handle).key = key
    return remember_key(visit, visit.redirect("overview", handle=handle), LESSONS_COOKIE, key)


@router.get("/lektion/{handle}/vikarie")
def substitute_sheet(visit: Visit, handle: str) -> Response:
    with visit.database.read() as session:
        lesson = owned_lesson(visit, session, handle)
        school_class = class_of(session, lesson)
    path = visit.url("open_substitute_link", handle=handle, key=substitute_key(lesson.key))
    setup = setup_of(lesson)
    return visit.render(
        "classroom/lessons/substitute.html",
        lesson=lesson,
        label=label_of(visit, lesson),
        school_class=school_class,
        setup=setup,
        plan=plan_of(setup),
        path=path,
        private=invitation(visit, path, lesson),
    )


@router.get("/vikarie/{handle}/{key}")
def open_substitute_link(visit: Visit, handle: str, key: str) -> Response:
    with visit.database.read() as session:
        lesson = find_lesson(session, handle)
    if key != substitute_key(lesson.key):
        raise no_such_lesson()
    if lesson.play_began_at is None:
        _bring_up_to_date(visit, lesson)
    return remember_key(visit, show_overview(visit, handle), LESSONS_COOKIE, key)


def _bring_up_to_date(visit: PageVisit, prepared: Lesson) -> None:
    """Since it was prepared, its code may have expired and the class may have met more."""
    past = past_of_class(visit.database, prepared.class_id) if prepared.class_id else None
    with write_lesson(visit, prepared.handle) as session:
        lesson = find_lesson(session, prepared.handle)
        if lesson.code_expires_at <= visit.now:
            give_lesson_code(visit, session, lesson)
        if past:
            lesson.plan = stored(unmet_first(session, setup_of(lesson), past))
        lesson.version += 1


@router.post("/lektion/{handle}/namn")
def rename_lesson(visit: Visit, handle: str, name: Annotated[Line, Form()] = "") -> Response:
    if fault := name_fault(name):
        return show_overview(visit, handle, notice=fault, status=422)
    with write_lesson(visit, handle) as session:
        lesson = owned_lesson(visit, session, handle)
        lesson.name = name
        lesson.version += 1
    return visit.redirect("overview", handle=handle)


@router.post("/lektion/{handle}/natverk")
def choose_network(visit: Visit, handle: str, host: Annotated[Line, Form()]) -> Response:
    with write_lesson(visit, handle) as session:
        lesson = controlled_lesson(visit, session, handle)
        if host in (address.host for address in networks_to_pick(visit, lesson)):
            lesson.network_address = host
            lesson.version += 1
    return visit.redirect("overview", handle=handle)


@router.get("/lektion/{handle}/radera")
def confirm_deleting_lesson(visit: Visit, handle: str) -> Response:
    with visit.database.read() as session:
        owned_lesson(visit, session, handle)
    return visit.render("classroom/delete.html", handle=handle, school_class=None)


@router.post("/lektion/{handle}/radera")
def erase_lesson(visit: Visit, handle: str) -> Response:
    with write_lesson(visit, handle) as session:
        lesson = owned_lesson(visit, session, handle)
        school_class = class_of(session, lesson)
        delete_lesson(session, lesson)
    visit.database.purge_deleted()
    if school_class and holds(visit, school_class.key):
        return visit.redirect("class_page", handle=school_class.handle)
    return visit.redirect("lesson_form")
