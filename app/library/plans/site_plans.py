"""The site's plans: the built-in ones, and those that its admins have added."""

from typing import NamedTuple

from sqlmodel import Session, col, select

from app.db.tables.plans import PlanRevision, StoredPlan
from app.library.plans.plan import Plan
from app.library.plans.revisions import plan_in

_SITE_PLANS = (
    select(StoredPlan, PlanRevision)
    .join(PlanRevision, col(PlanRevision.id) == StoredPlan.revision_id)
    .where(col(StoredPlan.slug).is_not(None))
    .order_by(col(StoredPlan.position), col(StoredPlan.id))
)


class SitePlan(NamedTuple):
    slug: str
    number: int  # among the offered plans for the same ages; 0 if it is not offered
    stored: StoredPlan
    plan: Plan

    @property
    def offered(self) -> bool:
        return self.number > 0

    @property
    def revision_id(self) -> int:
        return self.stored.revision_id


def all_site_plans(session: Session) -> dict[str, SitePlan]:
    """By slug, in order. Drafts and retired ones too, which an earlier lesson may name."""
    plans = {}
    numbers: dict[tuple[int | None, int | None], int] = {}
    for stored, revision in session.exec(_SITE_PLANS):
        plan, number = plan_in(revision), 0
        if stored.published and not stored.retired:
            ages = plan.min_age, plan.max_age
            number = numbers[ages] = numbers.get(ages, 0) + 1
        plans[str(stored.slug)] = SitePlan(str(stored.slug), number, stored, plan)
    return plans


def offered_plans(session: Session) -> dict[str, SitePlan]:
    """Those that a teacher may start."""
    return {slug: each for slug, each in all_site_plans(session).items() if each.offered}
