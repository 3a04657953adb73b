"""Storing and reading a plan. A save adds a revision and changes none."""

from datetime import datetime

from sqlmodel import Session, col, select

from app.db.tables.plans import PlanRevision, StoredPlan
from app.library.plans.plan import Plan


def plan_in(revision: PlanRevision) -> Plan:
    return Plan.model_validate_json(revision.content)


def read_plan(session: Session, revision_id: int) -> Plan:
    return plan_in(session.get_one(PlanRevision, revision_id))


def as_json(plan: Plan) -> str:
    """Defaults are left out, so that adding a field to Plan changes no plan's JSON."""
    return plan.model_dump_json(exclude_defaults=True)


def save_plan(session: Session, stored: StoredPlan, plan: Plan, author: str, now: datetime) -> None:
    """Make `plan` the current revision of a new or stored plan."""
    session.add(stored)
    session.flush()
    revision = PlanRevision(plan_id=stored.id, author=author, saved_at=now, content=as_json(plan))
    session.add(revision)
    session.flush()
    stored.revision_id = revision.id


def revisions_of(session: Session, plan_id: int) -> list[PlanRevision]:
    """The oldest first."""
    query = select(PlanRevision).where(PlanRevision.plan_id == plan_id)
    return list(session.exec(query.order_by(col(PlanRevision.id))))
