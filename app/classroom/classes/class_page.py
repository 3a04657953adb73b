"""A class's page: its next lesson, its left-out topics and languages, and its lessons so far."""

from collections.abc import Sequence
from typing import Annotated, Literal

from fastapi import Form, Query, Response
from pydantic import BaseModel, Field

from app import rules
from app.classroom.access import check_owns_class, lessons_on_device, owned_class
from app.classroom.classes.ages import age_in_name, years_outside
from app.classroom.classes.latest import remember_class
from app.classroom.classes.own_scenarios import own_scenarios_of
from app.classroom.classes.storage import (
    change_class,
    change_settings,
    class_with,
    leave_out,
    lessons_of,
    no_such_class,
    note_use_of_class,
    settings_of,
)
from app.classroom.keys import DeviceKeys, Keys, router_with_keys
from app.classroom.lessons.form_page import PlanStart, Start, start_as_usual
from app.classroom.lessons.invitations import invitation
from app.classroom.lessons.labels import labels_of
from app.classroom.lessons.plan_choice import ChosenPlan, teachers_plans
from app.classroom.lessons.setup import setup_of
from app.classroom.limits import MAX_NAME, check_space
from app.classroom.showing import LeftOut
from app.db import Database
from app.db.tables.classroom import Lesson, SchoolClass
from app.i18n import _, language_of
from app.library.chosen import ScenarioIds
from app.library.plans.site_plans import SitePlan, has_scenarios, in_series, offered_plans
from app.library.playable_sets import offered_sets
from app.library.topics import read_topics
from app.library.translation_languages import translation_languages
from app.web.forms import Line, Number
from app.web.visit import PageVisit, Visit

router = router_with_keys()


class SettingsForm(BaseModel):
    """Every button that leads on to a lesson sends this form, so no ticked topic is lost."""

    left_out: list[Line] = Field(default=[], max_length=500)
    was_left_out: list[Line] = Field(default=[], max_length=500)  # when the page was drawn
    way: rules.WayToPlay | Literal["any"] = "any"
    easier: bool = False
    harder: bool = False
    languages: list[Line] = Field(default=[], max_length=50)

    plan: Line = ""
    start: Start | Literal["own"] | None = None
    read: Line = ""  # the slug of a plan to read
    own: ScenarioIds = []  # the class's own scenarios to play
    nummer: Number | None = None  # one of them to change, or 0 to write one


@router.get("/klass/{handle}")
def class_page(
    visit: Visit, keys: Keys, handle: str, own: Annotated[ScenarioIds | None, Query()] = None
) -> Response:
    return show_class(visit, keys, handle, ticked=own or ())


@router.get("/larare/{key}")
def open_class_link(visit: Visit, keys: Keys, key: str) -> Response:
    """Replies with the page itself and no redirect. lessons/managing.py says why."""
    with visit.database.read() as session:
        if (school_class := class_with(session, key=key)) is None:
            raise no_such_class()
    keys.borrow(key)
    return show_class(visit, keys, school_class.handle)


@router.post("/klass/{handle}")
def save_class(
    visit: Visit, keys: Keys, handle: str, form: Annotated[SettingsForm, Form()]
) -> Response:
    check_space(visit.quota)
    languages = [code for code in translation_languages(visit.database) if code in form.languages]
    with change_class(visit.database, handle) as (session, school_class):
        check_owns_class(keys, school_class)
        # A topic that another device has left out meanwhile stays out.
        leave_out(session, school_class, visit.now, form.left_out, form.was_left_out)
        way = None if form.way == "any" else form.way
        variants = {"easier": form.easier, "harder": form.harder}
        change_settings(school_class, visit.now, way=way, languages=languages, **variants)
        its_own = (each.slug for each in teachers_plans(session, [school_class.id]))
        plan_is_gone = form.plan not in {*offered_plans(session), *its_own}
    if form.nummer is not None:
        return visit.redirect("write_own_scenario", klass=handle, nummer=form.nummer, own=form.own)
    if form.read:
        return visit.redirect("lesson_plan", slug=form.read, klass=handle, own=form.own)
    if form.start == "own":
        return visit.redirect("lesson_form", klass=handle, own=form.own)
    if form.start and plan_is_gone:
        errors = {
            "plans": _("Den planen finns inte längre. Dina val är sparade. Välj en annan plan.")
            if form.plan
            else _("Välj en plan.")
        }
        return show_class(visit, keys, handle, errors, status=200)
    if form.start:
        source = PlanStart(klass=handle, plan=form.plan, own=form.own, start=form.start)
        return start_as_usual(visit, keys, source)
    if visit.is_htmx:  # sent by autosave.js
        stored = settings_of(school_class).left_out
        ticked = [topic for topic in stored if topic in form.left_out]
        return visit.render("classroom/classes/saved.html", ticked=ticked, stored=stored)
    return visit.redirect("class_page", handle=handle)


def show_class(
    visit: PageVisit,
    keys: DeviceKeys,
    handle: str,
    errors: dict[str, str] | None = None,
    name: str | None = None,
    link: str = "",
    status: int = 422,
    ticked: Sequence[int] = (),
) -> Response:
    with visit.database.read() as session:
        school_class = owned_class(keys, session, handle)
    note_use_of_class(visit.database, school_class, visit.now)
    in_sets = {topic for offered in offered_sets(visit.database) for topic in offered.topics}
    with visit.database.read() as session:
        lessons = lessons_of(session, school_class)
        loose = [lesson for lesson in lessons_on_device(keys, session) if not lesson.class_id]
        left_out = LeftOut.of(read_topics(session), school_class)
        in_plans = {t for each in offered_plans(session).values() for t in each.plan.all_topics}
        context = {
            "lessons": labels_of(session, lessons, visit.settings.time_zone),
            "own": own_scenarios_of(session, school_class.id),
            "ticked": ticked,
            "loose": labels_of(session, loose, visit.settings.time_zone),
        }
    response = visit.render(
        "classroom/classes/class.html",
        status if errors else 200,
        school_class=school_class,
        usual=settings_of(school_class),
        name=school_class.name if name is None else name,
        link=link,
        errors=errors or {},
        languages=[language_of(code) for code in translation_languages(visit.database)],
        private=invitation(visit, visit.url("open_class_link", key=school_class.key)),
        kept_until=school_class.used_at + visit.settings.class_retention,
        max_name=MAX_NAME,
        left_out=left_out.keys,
        topics=left_out.topics.under_headings(in_sets | in_plans | left_out.keys),
        **context,
        **_plans(visit.database, school_class, lessons, left_out),
    )
    return remember_class(visit, response, handle)


def _plans(
    database: Database, school_class: SchoolClass, lessons: list[Lesson], left_out: LeftOut
) -> dict[str, object]:
    with database.read() as session:
        every_own, offered = teachers_plans(session, [school_class.id]), offered_plans(session)
    setups = [setup_of(lesson) for lesson in lessons]
    taken = {setup.slug for setup in setups}
    own = [each for each in every_own if not left_out.any_of(each.plan.topics)]
    plans = [each for each in offered.values() if not left_out.any_of(each.plan.topics)]
    ages = [*(setup.ages for setup in setups), *(each.plan.ages for each in every_own)]
    age = next((youngest for youngest, _oldest in ages if youngest), age_in_name(school_class.name))
    series = _nearest_first(in_series(plans), age)
    in_turn: list[ChosenPlan | SitePlan] = [each for each in own if each.slug not in taken]
    for group in series:
        in_turn += sorted(group, key=lambda each: each.slug in taken)
    # A sensitive plan is never proposed: the teacher has to choose it.
    proposed = (e for e in in_turn if not e.plan.sensitive and has_scenarios(database, e.plan))
    every_plan: list[ChosenPlan | SitePlan] = [*every_own, *offered.values()]
    return {
        "series": series,
        "own_plans": own,
        "not_proposed": [each for each in every_plan if left_out.any_of(each.plan.topics)],
        "next_plan": next(proposed, None),
        "taken": taken,
        "held": {s.slug for s, lesson in zip(setups, lessons, strict=True) if lesson.play_began_at},
    }


def _nearest_first(series: list[list[SitePlan]], age: int | None) -> list[list[SitePlan]]:
    """`age` comes from the class's latest lesson, or else from its own plan or its name."""
    if age is None:
        return series
    return sorted(series, key=lambda group: years_outside(age, *group[0].plan.ages))
