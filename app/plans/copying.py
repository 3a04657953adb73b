"""Making a plan of one's own, and giving a colleague a copy."""

from typing import Annotated

from fastapi import Form, Response
from sqlmodel import Session

from app.classroom.access import classes_on_device, owned_class
from app.classroom.classes.storage import class_lock
from app.classroom.keys import PLANS_COOKIE, DeviceKeys, Keys, router_with_keys
from app.classroom.lessons.form import LessonSource
from app.classroom.lessons.invitations import invitation
from app.classroom.lessons.plan_choice import find_plan, owned_plan
from app.classroom.lessons.setup import LessonSetup
from app.classroom.lessons.starting import draft_lesson
from app.classroom.showing import may_be_shown
from app.db import Database
from app.i18n import _
from app.library.chosen import chosen_by_id
from app.library.plans.names import names_of
from app.library.plans.plan import Plan
from app.library.plans.revisions import read_plan
from app.library.plans.standard import standard_plan
from app.library.plans.teachers_plans import add_teachers_plan, offer_copy, plan_with
from app.movelog import is_token
from app.plans.checks import MAX_TITLE
from app.plans.picker import as_sensitive
from app.plans.plan_pages import class_meant, plan_to_read
from app.plans.scenarios import published_by_name, still_playable
from app.plans.teacher_editor import writing_plan
from app.text import shorten
from app.web.forms import Line
from app.web.problems import ProblemError
from app.web.quota import STARTS_IN_A_LESSON
from app.web.visit import PageVisit, Visit

router = router_with_keys()


class CopyForm(LessonSource):
    """A plan, a colleague's link or a list of scenarios. With none, the standard steps alone."""

    copy_key: Line = ""


@router.post("/kopia")
def copy_plan(visit: Visit, keys: Keys, form: Annotated[CopyForm, Form()]) -> Response:
    plan = _plan_to_copy(visit.database, keys, form)
    lock = class_lock(form.klass) if is_token(form.klass) else None
    with visit.database.write_keyed(lock) as session:
        class_id = owned_class(keys, session, form.klass).id if form.klass else None
        if plan.own and find_plan(keys, session, form.plan).stored.class_id != class_id:
            plan = plan.model_copy(update={"own": ()})
        stored = add_teachers_plan(session, plan, class_id, visit.now)
        visit.quota.admit(session, visit.client_address, visit.now, STARTS_IN_A_LESSON)
    if stored.key:
        keys.keep(PLANS_COOKIE, stored.key, until_saved=True)
    return visit.redirect("edit_plan", handle=stored.handle)


def _plan_to_copy(database: Database, keys: DeviceKeys, form: CopyForm) -> Plan:
    """The whole plan, whatever a class has left out: that is decided when it is dealt."""
    if not (form.plan or form.copy_key):
        return _plan_of_list(database, form.scenario)
    with database.read() as session:
        if form.copy_key:
            plan = read_plan(session, _offered_revision(session, form.copy_key))
            changes: dict[str, object] = {"own": ()}
        else:
            plan = find_plan(keys, session, form.plan).plan
            title = _("%(title)s (kopia)") % {"title": shorten(plan.title, MAX_TITLE - 10)}
            changes = {"title": title}
    playable = still_playable(plan, published_by_name(database, plan.scenarios))
    return plan.model_copy(update=changes | {"scenarios": tuple(playable), "fill_from": ()})


def _plan_of_list(database: Database, ids: list[int]) -> Plan:
    chosen = chosen_by_id(database, ids)
    with database.read() as session:
        plan = standard_plan(_("Min plan"), scenarios=names_of(session, chosen.ids))
    return as_sensitive(plan) if any(each.sensitive for each in chosen.candidates) else plan


@router.get("/lektionsplaner/{handle}/kollega")
def preview_copy(visit: Visit, keys: Keys, handle: str) -> Response:
    with visit.database.read() as session:
        chosen = owned_plan(keys, session, handle)
    stored = chosen.stored
    link = stored.copy_key and visit.url("open_copy_link", key=stored.copy_key)
    shared = {"chosen": chosen, "link": link, "private": link and invitation(visit, link)}
    return _show_unfiltered(visit, "plans/give_copy.html", stored.revision_id, **shared)


@router.post("/lektionsplaner/{handle}/kollega")
def give_copy(
    visit: Visit, keys: Keys, handle: str, shown: Annotated[Line, Form()] = ""
) -> Response:
    """`shown` is the revision that the sender has seen. Without one, the link is closed."""
    with writing_plan(visit, handle) as session:
        stored = owned_plan(keys, session, handle).stored
        if shown and shown != str(stored.revision_id):
            advice = _("Öppna sidan igen och läs igenom den nya versionen.")
            raise ProblemError(409, _("Planen har just ändrats"), advice)
        offer_copy(session, stored, offered=bool(shown))
    return visit.redirect("preview_copy", handle=handle)


@router.get("/kopia/{key}")
def open_copy_link(visit: Visit, keys: Keys, key: str, klass: str | None = None) -> Response:
    with visit.database.read() as session:
        revision_id, classes = _offered_revision(session, key), classes_on_device(keys, session)
    context = {"key": key, "classes": classes, "school_class": class_meant(visit, classes, klass)}
    return _show_unfiltered(visit, "plans/take_copy.html", revision_id, **context)


def _offered_revision(session: Session, key: str) -> int:
    stored = plan_with(session, copy_key=key)
    if stored is None or stored.copy_revision_id is None:
        advice = _("Länken kan ha stängts, eller så är planen raderad. Be om en ny.")
        raise ProblemError(404, _("Vi hittar inte lektionsplanen"), advice)
    return stored.copy_revision_id


def _show_unfiltered(
    visit: PageVisit, template: str, revision_id: int, **context: object
) -> Response:
    """Shows the plan without a class, so that it reveals nothing of the sender's class."""
    lesson = draft_lesson(LessonSetup(), visit.now, plan_revision_id=revision_id)
    showing = may_be_shown(visit.database, lesson)
    return visit.render(template, 200, **context, **plan_to_read(visit, showing, showing.plan))
