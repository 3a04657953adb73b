"""Making, renaming and deleting a class, replacing its link, and adding a lesson to it."""

from typing import Annotated, Literal

from fastapi import Form, Response
from pydantic import BaseModel
from sqlmodel import Session

from app.classroom.access import (
    check_owns_class,
    classes_on_device,
    held_class_of,
    owned_class,
    owned_lesson,
)
from app.classroom.classes.class_page import show_class
from app.classroom.classes.storage import (
    add_class,
    change_class,
    check_room_in,
    delete_class,
    put_in_class,
    replace_class_key,
)
from app.classroom.keys import CLASSES_COOKIE, PLANS_COOKIE, DeviceKeys, Keys, router_with_keys
from app.classroom.lessons.invitations import invitation
from app.classroom.lessons.plan_choice import teachers_plans
from app.classroom.lessons.setup import setup_of
from app.classroom.lessons.storage import lesson_with_key, lock_lesson
from app.classroom.limits import MAX_NAME, check_space, class_name_fault
from app.db.tables.classroom import Lesson
from app.i18n import _
from app.library.plans.teachers_plans import lock_plans_of_class, take_plans_from_class
from app.library.use_counts import Use
from app.matches.counting import count_start
from app.movelog import new_token
from app.web.forms import Line
from app.web.visit import PageVisit, Visit

router = router_with_keys()


class ClassForm(BaseModel):
    name: Line = ""
    own_device: bool = False


class AddForm(BaseModel):
    lesson: Line = ""  # the handle of one that the device holds
    link: Line = ""  # or its private link
    confirmed: bool = False  # that it is to leave another class


@router.get("/klass")
def class_form(visit: Visit, keys: Keys) -> Response:
    return _show_form(visit, keys, ClassForm())


@router.post("/klass")
def create_class(visit: Visit, keys: Keys, form: Annotated[ClassForm, Form()]) -> Response:
    if fault := class_name_fault(form.name):
        return _show_form(visit, keys, form, fault)
    with visit.database.write_keyed() as session:
        school_class = add_class(session, form.name, visit.now)
        count_start(visit, session, Use.CLASS)
        visit.quota.admit(session, visit.client_address, visit.now)
    keys.keep(CLASSES_COOKIE, school_class.key, until_saved=not form.own_device)
    return visit.redirect("class_page", handle=school_class.handle)


def _show_form(
    visit: PageVisit, keys: DeviceKeys, form: ClassForm, fault: str | None = None
) -> Response:
    with visit.database.read() as session:
        classes = classes_on_device(keys, session)
    return visit.render(
        "classroom/classes/class_form.html",
        422 if fault else 200,
        form=form,
        fault=fault,
        classes=classes,
        max_name=MAX_NAME,
    )


@router.post("/klass/{handle}/namn")
def rename_class(
    visit: Visit, keys: Keys, handle: str, name: Annotated[Line, Form()] = ""
) -> Response:
    if fault := class_name_fault(name):
        return show_class(visit, keys, handle, {"name": fault}, name=name)
    check_space(visit.quota)
    with change_class(visit.database, handle) as (_session, school_class):
        check_owns_class(keys, school_class).name = name
    return visit.redirect("class_page", handle=handle)


@router.post("/klass/{handle}/lagg-till")
def add_lesson(visit: Visit, keys: Keys, handle: str, form: Annotated[AddForm, Form()]) -> Response:
    check_space(visit.quota)
    with change_class(visit.database, handle) as (session, school_class):
        check_owns_class(keys, school_class)
        lesson = _lesson_in(keys, session, form)
        if lesson and lesson.class_id != school_class.id:
            lock_lesson(visit.database, session, lesson)
            if lesson.class_id is None or form.confirmed:
                check_room_in(session, school_class)
                put_in_class(session, school_class, lesson, setup_of(lesson).left_out, visit.now)
        its_class = lesson and held_class_of(keys, session, lesson)
    if lesson is None:
        fault = _("Vi hittar ingen lektion med den länken. Kopiera den från ”Dela” i lektionen.")
        return show_class(visit, keys, handle, {"link": fault}, link=form.link)
    if lesson.class_id != school_class.id:
        context = {"school_class": school_class, "its_class": its_class, "form": form}
        return visit.render("classroom/classes/move_lesson.html", 200, **context)
    return visit.redirect("class_page", handle=handle)


def _lesson_in(keys: DeviceKeys, session: Session, form: AddForm) -> Lesson | None:
    key = form.link.rpartition("/")[2][: len(new_token())]  # without any punctuation after it
    found = (
        owned_lesson(keys, session, form.lesson) if form.lesson else lesson_with_key(session, key)
    )
    return None if found is None or found.trial else found


@router.post("/klass/{handle}/ny-lank")
def replace_class_link(visit: Visit, keys: Keys, handle: str) -> Response:
    with change_class(visit.database, handle) as (session, school_class):
        old = check_owns_class(keys, school_class).key
        replace_class_key(visit.database, session, school_class)
    keys.replace(CLASSES_COOKIE, old, school_class.key)
    return visit.redirect("class_page", handle=handle)


@router.get("/klass/{handle}/radera")
def confirm_deleting_class(visit: Visit, keys: Keys, handle: str) -> Response:
    with visit.database.read() as session:
        school_class = owned_class(keys, session, handle)
        plans = len(teachers_plans(session, [school_class.id]))
    context = {"handle": handle, "school_class": school_class, "plans": plans}
    return visit.render("classroom/delete.html", 200, **context)


@router.post("/klass/{handle}/radera")
def erase_class(
    visit: Visit,
    keys: Keys,
    handle: str,
    plans: Annotated[Literal["keep", "delete"], Form()] = "keep",
) -> Response:
    with change_class(visit.database, handle) as (session, school_class):
        class_id = check_owns_class(keys, school_class).id
        lock_plans_of_class(visit.database, session, class_id)
        kept = take_plans_from_class(session, class_id, visit.now) if plans == "keep" else []
        delete_class(visit.database, session, school_class)
    visit.database.purge_deleted()
    keys.forget([school_class.key])
    if not kept:
        return visit.redirect("class_form")
    links = []
    for stored, plan in kept:
        keys.keep(PLANS_COOKIE, str(stored.key), until_saved=True)
        link = visit.url("open_plan_link", key=stored.key)
        links.append((plan, link, invitation(visit, link)))
    return visit.render("classroom/classes/kept_plans.html", links=links)
