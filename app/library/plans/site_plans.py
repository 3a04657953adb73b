"""The site's plans: the built-in ones, and those that its admins have added."""

from collections.abc import Iterable
from typing import NamedTuple

from sqlmodel import Session, col, select

from app.db import Database
from app.db.tables.plans import PlanRevision, StoredPlan
from app.library.chosen import chosen_by_name
from app.library.plans.plan import Ages, Plan
from app.library.plans.revisions import plan_in
from app.library.playable_sets import playable_sets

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
    numbers: dict[Ages, int] = {}
    for stored, revision in session.exec(_SITE_PLANS):
        plan, number = plan_in(revision), 0
        if stored.published and not stored.retired:
            number = numbers[plan.ages] = numbers.get(plan.ages, 0) + 1
        plans[str(stored.slug)] = SitePlan(str(stored.slug), number, stored, plan)
    return plans


def offered_plans(session: Session) -> dict[str, SitePlan]:
    """Those that a teacher may start."""
    return {slug: each for slug, each in all_site_plans(session).items() if each.offered}


def in_series(plans: Iterable[SitePlan]) -> list[list[SitePlan]]:
    """Plans for the same ages make a series."""
    by_ages: dict[Ages, list[SitePlan]] = {}
    for each in plans:
        by_ages.setdefault(each.plan.ages, []).append(each)
    return list(by_ages.values())


def has_scenarios(database: Database, plan: Plan) -> bool:
    """Whether the library still has anything that the plan would deal."""
    slugs = [plan.scenario_set] if plan.scenario_set else plan.fill_from
    return bool(playable_sets(database, slugs)) or bool(
        not plan.scenario_set and chosen_by_name(database, plan.scenarios).sets
    )
