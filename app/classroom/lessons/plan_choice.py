"""The plans that a device may start: the site's, and the teachers' own that it holds a key to."""

from collections.abc import Collection
from typing import NamedTuple

from sqlmodel import Session

from app.classroom.access import check_owns_plan
from app.classroom.keys import DeviceKeys
from app.db.tables.plans import StoredPlan
from app.library.plans.plan import Plan
from app.library.plans.revisions import read_plan
from app.library.plans.site_plans import offered_plans
from app.library.plans.teachers_plans import no_such_plan, plan_with, plans_kept_by


class ChosenPlan(NamedTuple):
    slug: str  # in addresses and forms; for a teacher's plan, its handle
    stored: StoredPlan
    plan: Plan
    number: int = 0  # in the site's series

    @property
    def listed_by_teacher(self) -> bool:
        """Whether a teacher listed the scenarios. They then keep that order, met or not."""
        return not self.number and not self.plan.scenario_set


def find_plan(keys: DeviceKeys, session: Session, slug: str) -> ChosenPlan:
    if offered := offered_plans(session).get(slug):
        return ChosenPlan(slug, offered.stored, offered.plan, offered.number)
    return owned_plan(keys, session, slug)


def owned_plan(keys: DeviceKeys, session: Session, handle: str) -> ChosenPlan:
    if (stored := plan_with(session, handle=handle)) is None:
        raise no_such_plan()
    check_owns_plan(keys, session, stored)
    return ChosenPlan(handle, stored, read_plan(session, stored.revision_id))


def teachers_plans(
    session: Session, class_ids: Collection[int] = (), keys: Collection[str] = ()
) -> list[ChosenPlan]:
    kept = plans_kept_by(session, class_ids, keys)
    return [ChosenPlan(str(stored.handle), stored, plan) for stored, plan in kept]
