"""Managing a lesson: its links, its name and network, trying it, and deleting it.

A private link replies with the page itself, not a redirect. Microsoft Word follows a link's
redirect by itself, and would hand the browser the new address without the cookie.
"""

from typing import Annotated

from fastapi import Form, Response

from app.classroom.access import check_controls, check_owns, held_class_of, owned_lesson
from app.classroom.keys import LESSONS_COOKIE, Keys, router_with_keys
from app.classroom.lessons.codes import give_substitute_code
from app.classroom.lessons.invitations import networks_to_pick
from app.classroom.lessons.overview import open_overview, show_overview
from app.classroom.lessons.starting import start_lesson, trial_of
from app.classroom.lessons.storage import (
    change_lesson,
    delete_lesson,
    lesson_with_key,
    no_such_lesson,
)
from app.classroom.limits import check_space, name_fault
from app.db.tables.classroom import Lesson
from app.movelog import new_token
from app.web.forms import Line
from app.web.visit import Visit

router = router_with_keys()


@router.get("/spelledare/{key}")
def open_private_link(visit: Visit, keys: Keys, key: str) -> Response:
    with visit.database.read() as session:
        if (lesson := lesson_with_key(session, key)) is None:
            raise no_such_lesson()
    keys.borrow(key)
    return open_overview(visit, keys, lesson.handle)


@router.post("/lektion/{handle}/ny-lank")
def replace_private_link(visit: Visit, keys: Keys, handle: str) -> Response:
    with change_lesson(visit.database, handle) as (session, lesson):
        old, lesson.key = check_owns(keys, session, lesson).key, new_token()
        give_substitute_code(lesson)
        by_its_class = held_class_of(keys, session, lesson)
    if not by_its_class:
        keys.replace(LESSONS_COOKIE, old, lesson.key)
    return visit.redirect("overview", handle=handle)


@router.post("/lektion/{handle}/namn")
def rename_lesson(
    visit: Visit, keys: Keys, handle: str, name: Annotated[Line, Form()] = ""
) -> Response:
    if fault := name_fault(name):
        return show_overview(visit, keys, handle, notice=fault, status=422)
    check_space(visit.quota)
    with change_lesson(visit.database, handle) as (session, lesson):
        check_owns(keys, session, lesson).name = name
    return visit.redirect("overview", handle=handle)


@router.post("/lektion/{handle}/natverk")
def choose_network(
    visit: Visit, keys: Keys, handle: str, host: Annotated[Line, Form()]
) -> Response:
    with change_lesson(visit.database, handle) as (session, lesson):
        check_controls(keys, session, lesson)
        if host in (address.host for address in networks_to_pick(visit, lesson)):
            lesson.network_address = host
    return visit.redirect("overview", handle=handle)


@router.post("/lektion/{handle}/prova")
def try_lesson(visit: Visit, keys: Keys, handle: str) -> Response:
    with visit.database.read() as session:
        lesson = owned_lesson(keys, session, handle)
    trial = lesson if lesson.trial else start_lesson(visit, keys, trial_of(lesson, visit.now))
    return visit.redirect("overview", handle=trial.handle)


@router.get("/lektion/{handle}/radera")
def confirm_deleting_lesson(visit: Visit, keys: Keys, handle: str) -> Response:
    with visit.database.read() as session:
        owned_lesson(keys, session, handle)
    return visit.render("classroom/delete.html", handle=handle, school_class=None)


@router.post("/lektion/{handle}/radera")
def erase_lesson(visit: Visit, keys: Keys, handle: str) -> Response:
    with change_lesson(visit.database, handle, counts=False) as (session, lesson):
        school_class = held_class_of(keys, session, check_owns(keys, session, lesson))
        tried = session.get(Lesson, lesson.trial_of) if lesson.trial_of else None
        delete_lesson(session, lesson)
    visit.database.purge_deleted()
    keys.forget([lesson.key])
    if tried:
        return visit.redirect("overview", handle=tried.handle)
    if school_class:
        return visit.redirect("class_page", handle=school_class.handle)
    return visit.redirect("lesson_form")
