"""Saying that a device is the teacher's own, and making it forget its keys."""

from dataclasses import dataclass
from typing import Annotated, Literal

from fastapi import Form, Response
from sqlmodel import Session

from app.classroom.access import (
    check_controls,
    check_owns_class,
    classes_on_device,
    held_class_of,
    lessons_on_device,
)
from app.classroom.classes.storage import class_with, lessons_of
from app.classroom.keys import (
    CLASSES_COOKIE,
    LESSONS_COOKIE,
    PLANS_COOKIE,
    DeviceKeys,
    Keys,
    router_with_keys,
    substitute_key,
)
from app.classroom.lessons.invitations import invitation
from app.classroom.lessons.labels import label_of
from app.classroom.lessons.plan_choice import ChosenPlan, owned_plan, teachers_plans
from app.classroom.lessons.storage import find_lesson
from app.db.tables.classroom import Lesson, SchoolClass
from app.library.plans.teachers_plans import plan_with
from app.text import isolated
from app.web.visit import PageVisit, Visit

router = router_with_keys()


@dataclass(frozen=True)
class Held:
    """A lesson, a class or a plan that the device can open."""

    name: str
    page: str
    link: str  # the path of the link that opens it again
    cookie: str
    key: str
    all_keys: frozenset[str]  # every key that opens it, or one of its lessons


@router.post("/enhet/{handle}")
def describe_device(
    visit: Visit, keys: Keys, handle: str, device: Annotated[Literal["own", "shared"], Form()]
) -> Response:
    """Records whether the device is the teacher's own or shared."""
    [held] = _held(visit, keys, handle)
    if device == "own":
        keys.keep(held.cookie, held.key)
    else:
        keys.forget(held.all_keys)
        keys.borrow(held.key)
    return visit.redirect_to(held.page)


@router.get("/glom")
def confirm_forgetting(visit: Visit, keys: Keys, handle: str = "") -> Response:
    """Asks before the device forgets one key, or with no handle all of its keys."""
    held = [(each, invitation(visit, each.link)) for each in _held(visit, keys, handle)]
    return visit.render("classroom/forget.html", handle=handle, held=held)


@router.post("/glom")
def forget_on_device(visit: Visit, keys: Keys, handle: Annotated[str, Form()] = "") -> Response:
    keys.forget(_held(visit, keys, handle)[0].all_keys if handle else keys.all)
    return visit.redirect("home")


def _held(visit: PageVisit, keys: DeviceKeys, handle: str) -> list[Held]:
    with visit.database.read() as session:
        if not handle:
            classes, lessons = classes_on_device(keys, session), lessons_on_device(keys, session)
            return [
                *(_held_class(visit, session, each) for each in classes),
                *(_held_plan(visit, each) for each in teachers_plans(session, keys=keys.all)),
                *(_held_lesson(visit, session, each, each.key) for each in lessons),
            ]
        if school_class := class_with(session, handle=handle):
            return [_held_class(visit, session, check_owns_class(keys, school_class))]
        if (stored := plan_with(session, handle=handle)) and stored.key:
            return [_held_plan(visit, owned_plan(keys, session, handle))]
        lesson = check_controls(keys, session, find_lesson(session, handle))
        if school_class := held_class_of(keys, session, lesson):
            return [_held_class(visit, session, school_class)]
        key = lesson.key if keys.holds(lesson.key) else substitute_key(lesson.key)
        return [_held_lesson(visit, session, lesson, key)]


def _held_class(visit: PageVisit, session: Session, school_class: SchoolClass) -> Held:
    of_lessons = (_keys_to(lesson) for lesson in lessons_of(session, school_class, trials=True))
    return Held(
        school_class.name,
        visit.url("class_page", handle=school_class.handle),
        visit.url("open_class_link", key=school_class.key),
        CLASSES_COOKIE,
        school_class.key,
        frozenset([school_class.key]).union(*of_lessons),
    )


def _held_plan(visit: PageVisit, chosen: ChosenPlan) -> Held:
    key = str(chosen.stored.key)
    page, link = visit.url("lesson_plan", slug=chosen.slug), visit.url("open_plan_link", key=key)
    return Held(chosen.plan.title, page, link, PLANS_COOKIE, key, frozenset([key]))


def _held_lesson(visit: PageVisit, session: Session, lesson: Lesson, key: str) -> Held:
    label = label_of(session, lesson, visit.settings.time_zone)
    if key == lesson.key:
        link = visit.url("open_private_link", key=key)
    else:
        link = visit.url("open_substitute_code", code=lesson.substitute_code)
    page = visit.url("overview", handle=lesson.handle)
    name = f"{isolated(label.name)}, {label.date}"
    return Held(name, page, link, LESSONS_COOKIE, key, _keys_to(lesson))


def _keys_to(lesson: Lesson) -> frozenset[str]:
    return frozenset([lesson.key, substitute_key(lesson.key)])
