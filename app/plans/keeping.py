"""Keeping a teacher's plan: moving it to a class, replacing its link, and deleting it."""

from typing import Annotated

from fastapi import Form, Response

from app.classroom.access import check_owns_class
from app.classroom.classes.storage import change_class
from app.classroom.keys import PLANS_COOKIE, Keys, router_with_keys
from app.classroom.lessons.plan_choice import owned_plan
from app.library.plans.teachers_plans import delete_plan, give_to_class, no_such_plan, plan_lock
from app.movelog import is_token, new_token
from app.plans.teacher_editor import writing_plan
from app.web.forms import Line
from app.web.visit import Visit

router = router_with_keys()


@router.post("/lektionsplaner/{handle}/klass")
def move_plan_to_class(
    visit: Visit, keys: Keys, handle: str, klass: Annotated[Line, Form()]
) -> Response:
    if not is_token(handle):
        raise no_such_plan()
    with change_class(visit.database, klass) as (session, school_class):
        visit.database.lock(session, plan_lock(handle))
        stored = owned_plan(keys, session, handle).stored
        if key := stored.key:
            give_to_class(session, stored, check_owns_class(keys, school_class).id)
    keys.forget([key or ""])
    return visit.redirect("lesson_plan", slug=handle)


@router.post("/lektionsplaner/{handle}/ny-lank")
def replace_plan_link(visit: Visit, keys: Keys, handle: str) -> Response:
    with writing_plan(visit, handle) as session:
        stored = owned_plan(keys, session, handle).stored
        if old := stored.key:
            stored.key = new_token()
    if old and stored.key:
        keys.replace(PLANS_COOKIE, old, stored.key)
    return visit.redirect("lesson_plan", slug=handle)


@router.get("/lektionsplaner/{handle}/radera")
def confirm_deleting_plan(visit: Visit, keys: Keys, handle: str) -> Response:
    with visit.database.read() as session:
        chosen = owned_plan(keys, session, handle)
    return visit.render("plans/delete.html", chosen=chosen)


@router.post("/lektionsplaner/{handle}/radera")
def erase_plan(visit: Visit, keys: Keys, handle: str) -> Response:
    with writing_plan(visit, handle) as session:
        stored = owned_plan(keys, session, handle).stored
        delete_plan(session, stored)
    visit.database.purge_deleted()
    keys.forget([stored.key or ""])
    return visit.redirect("lesson_plans")
