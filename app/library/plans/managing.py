"""What admins do to the site's plans."""

from datetime import datetime
from itertools import count

from sqlmodel import Session

from app.db.tables.plans import StoredPlan
from app.i18n import _
from app.library.plans.plan import Plan
from app.library.plans.revisions import as_json, read_plan, save_plan
from app.library.plans.site_plans import all_site_plans
from app.library.plans.standard import standard_plan


def find_site_plan(session: Session, plan_id: int) -> StoredPlan | None:
    stored = session.get(StoredPlan, plan_id)
    return stored if stored and stored.slug else None


def add_plan(session: Session, author: str, now: datetime) -> StoredPlan:
    """Adds an unpublished plan with the standard steps, last in the list."""
    existing = all_site_plans(session)
    slug = next(slug for number in count(1) if (slug := f"plan-{number}") not in existing)
    last = max((each.stored.position for each in existing.values()), default=0)
    added = StoredPlan(slug=slug, position=last + 1)
    save_plan(session, added, standard_plan(_("Ny plan")), author, now)
    return added


def draft_of(session: Session, stored: StoredPlan) -> Plan:
    """The plan as the editor opens it."""
    if stored.draft:
        return Plan.model_validate_json(stored.draft)
    return read_plan(session, stored.revision_id)


def keep_draft(session: Session, stored: StoredPlan, plan: Plan) -> None:
    stored.draft = None if plan == read_plan(session, stored.revision_id) else as_json(plan)


def save_version(
    session: Session, stored: StoredPlan, plan: Plan, author: str, now: datetime
) -> None:
    """Saving with no change adds no version, so a built-in plan goes on following upgrades."""
    stored.draft = None
    if plan != read_plan(session, stored.revision_id):
        save_plan(session, stored, plan, author, now)


def move_to(session: Session, moved: StoredPlan, place: int) -> None:
    """`place` counts from 0, among those that are not retired."""
    others = [each.stored for each in all_site_plans(session).values() if each.stored is not moved]
    order = sorted(others, key=lambda stored: stored.retired)
    order.insert(place, moved)
    for position, stored in enumerate(order, 1):
        stored.position = position
