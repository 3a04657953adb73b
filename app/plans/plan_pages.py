"""The pages on which a teacher finds, reads, prints and starts a plan."""

from collections.abc import Sequence
from typing import Annotated

from fastapi import Query, Response
from pydantic import BaseModel

from app.classroom.access import check_owns_class, classes_on_device
from app.classroom.classes.latest import latest_class
from app.classroom.classes.own_scenarios import own_scenarios_of
from app.classroom.classes.storage import NOTE_USE_AFTER, note_use_of_class
from app.classroom.keys import DeviceKeys, Keys, router_with_keys
from app.classroom.lessons.form import with_own_scenarios
from app.classroom.lessons.invitations import invitation
from app.classroom.lessons.plan_choice import find_plan, teachers_plans
from app.classroom.lessons.setup import LessonSetup
from app.classroom.lessons.starting import draft_lesson
from app.classroom.showing import Showing, may_be_shown
from app.db.tables.classroom import SchoolClass
from app.db.tables.library import ViolenceType
from app.db.tables.plans import StoredPlan
from app.library.chosen import ScenarioIds
from app.library.lists import in_use
from app.library.plans.plan import Plan
from app.library.plans.site_plans import has_scenarios, in_series, offered_plans
from app.library.plans.teachers_plans import no_such_plan, note_use_of_plan, plan_with
from app.library.playable_sets import playable_set
from app.library.revisions import read_revisions
from app.web.visit import PageVisit, Visit

router = router_with_keys()


class PlanQuery(BaseModel):
    klass: str | None = None  # a class's handle, or "" for none
    own: ScenarioIds = []  # the class's own scenarios to tick


@router.get("/lektionsplaner")
def lesson_plans(visit: Visit, keys: Keys) -> Response:
    with visit.database.read() as session:
        offered = offered_plans(session).values()
        classes = {each.id: each for each in classes_on_device(keys, session)}
        own = teachers_plans(session, classes, keys.all)
    return visit.render(
        "plans/plans.html",
        series=in_series(offered),
        empty={each.slug for each in offered if not has_scenarios(visit.database, each.plan)},
        own=own,
        classes=classes,
    )


@router.get("/lektionsplaner/{slug}")
def lesson_plan(
    visit: Visit, keys: Keys, slug: str, query: Annotated[PlanQuery, Query()]
) -> Response:
    return show_plan(visit, keys, slug, query)


@router.get("/plan/{key}")
def open_plan_link(visit: Visit, keys: Keys, key: str) -> Response:
    """Replies with the page itself. classroom/lessons/managing.py says why."""
    with visit.database.read() as session:
        if (stored := plan_with(session, key=key)) is None:
            raise no_such_plan()
    keys.borrow(key)
    return show_plan(visit, keys, str(stored.handle), PlanQuery())


def show_plan(visit: PageVisit, keys: DeviceKeys, slug: str, query: PlanQuery) -> Response:
    with visit.database.read() as session:
        chosen, classes = find_plan(keys, session, slug), classes_on_device(keys, session)
        stored = chosen.stored
        keeper = next((each for each in classes if each.id == stored.class_id), None)
        school_class = class_meant(visit, classes, query.klass, keeper)
        class_id = check_owns_class(keys, school_class).id if school_class else None
        own = own_scenarios_of(session, class_id)
    _note_use(visit, stored, keeper)
    if stored.key:
        keys.opened = slug
    setup = LessonSetup(listed_by_teacher=chosen.listed_by_teacher)
    setup = with_own_scenarios(setup, own, chosen.plan.own)
    lesson = draft_lesson(setup, visit.now, plan_revision_id=stored.revision_id, class_id=class_id)
    showing = may_be_shown(visit.database, lesson)
    link = visit.url("open_plan_link", key=stored.key) if stored.key else None
    return visit.render(
        "plans/plan.html",
        200,
        chosen=chosen,
        classes=classes,
        school_class=school_class,
        keeper=keeper,
        has_scenarios=has_scenarios(visit.database, chosen.plan),
        own={number: each for number, each in own.items() if number not in chosen.plan.own},
        ticked=query.own,
        own_revisions={each.revision_id for each in own.values()},
        link=link,
        private=link and invitation(visit, link),
        kept_until=visit.now + visit.settings.class_retention,
        **plan_to_read(visit, showing, chosen.plan),
    )


def class_meant(
    visit: PageVisit,
    classes: Sequence[SchoolClass],
    handle: str | None,
    keeper: SchoolClass | None = None,
) -> SchoolClass | None:
    """Without a handle: the class that keeps the plan, or else the one that was opened last."""
    latest = latest_class(visit, classes)
    meant = (known for known in classes if handle in (None, known.handle))
    return max(meant, key=lambda c: (c is keeper, c is latest, c.used_at), default=None)


def plan_to_read(visit: PageVisit, showing: Showing, asked_for: Plan) -> dict[str, object]:
    """For plans/body.html. A whole set is dealt in a new order each time, so it is not listed."""
    deck = showing.deck() if showing.follows_its_plan else ()
    slug = asked_for.scenario_set
    whole_set = playable_set(visit.database, slug) if slug else None
    with visit.database.read() as session:
        types = in_use(session, ViolenceType)
    return {
        "plan": showing.plan if showing.follows_its_plan else asked_for,
        "dealt": len(deck),
        "whole_set": whole_set and whole_set.details,
        "scenarios": {} if whole_set else read_revisions(visit.database, deck),
        "types": types,
    }


def _note_use(visit: PageVisit, stored: StoredPlan, keeper: SchoolClass | None) -> None:
    if keeper:
        note_use_of_class(visit.database, keeper, visit.now)
    elif stored.used_at and stored.used_at < visit.now - NOTE_USE_AFTER:
        note_use_of_plan(visit.database, stored, visit.now)
