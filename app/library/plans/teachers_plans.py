"""Teachers' own plans. One is kept either by a class or by a private link of its own."""

from collections.abc import Collection
from datetime import datetime

from sqlalchemy import ColumnElement, exists, func, or_
from sqlmodel import Session, col, select, update

from app.db import Database
from app.db.tables.classroom import Lesson
from app.db.tables.plans import PlanRevision, StoredPlan
from app.db.trusted_time import mark_used
from app.i18n import _
from app.library.plans.plan import Plan
from app.library.plans.revisions import plan_in, read_plan, save_plan
from app.movelog import is_token, new_token
from app.web.problems import ProblemError

MAX_PLANS = 20  # in a class; a device holds as many keys, should the class be deleted


def plan_lock(handle: str) -> str:
    """The key that guards a teacher's plan. Take its class's first, if both are needed."""
    return f"plan {handle}"


def no_such_plan() -> ProblemError:
    advice = _("Adressen kan vara felskriven eller för gammal.")
    return ProblemError(404, _("Vi hittar inte lektionsplanen"), advice)


def plan_with(session: Session, **by: str) -> StoredPlan | None:
    """By its `handle`, `key` or `copy_key`."""
    if not all(map(is_token, by.values())):
        return None
    return session.exec(select(StoredPlan).filter_by(**by)).first()


def plans_kept_by(
    session: Session, class_ids: Collection[int] = (), keys: Collection[str] = ()
) -> list[tuple[StoredPlan, Plan]]:
    """The newest first."""
    if not class_ids and not keys:
        return []
    query = (
        select(StoredPlan, PlanRevision)
        .join(PlanRevision, col(PlanRevision.id) == StoredPlan.revision_id)
        .where(or_(col(StoredPlan.class_id).in_(class_ids), col(StoredPlan.key).in_(keys)))
        .order_by(col(StoredPlan.id).desc())
    )
    return [(stored, plan_in(revision)) for stored, revision in session.exec(query)]


def add_teachers_plan(
    session: Session, plan: Plan, class_id: int | None, now: datetime
) -> StoredPlan:
    stored = StoredPlan(handle=new_token(), key=new_token(), used_at=now)
    if class_id:
        give_to_class(session, stored, class_id)
    save_plan(session, stored, plan, "", now)
    return stored


def give_to_class(session: Session, stored: StoredPlan, class_id: int) -> None:
    """Moves a plan to a class. Its own link stops working, as it may now show private scenarios."""
    if session.exec(select(func.count()).where(StoredPlan.class_id == class_id)).one() >= MAX_PLANS:
        advice = _("En klass kan ha högst %(limit)s egna planer. Radera någon först.")
        raise ProblemError(409, _("Klassen är full"), advice % {"limit": MAX_PLANS})
    stored.class_id, stored.key = class_id, None


def change_plan(session: Session, stored: StoredPlan, plan: Plan, now: datetime) -> None:
    """Saves a new revision, and deletes earlier ones that no lesson or colleague's link uses."""
    mark_used(stored, now)
    if plan != read_plan(session, stored.revision_id):
        save_plan(session, stored, plan, "", now)
        forget_unused_revisions(session, col(PlanRevision.plan_id) == stored.id)


def offer_copy(session: Session, stored: StoredPlan, *, offered: bool) -> None:
    """The link gives the plan as it is now, so later edits reach no colleague unseen."""
    stored.copy_key = (stored.copy_key or new_token()) if offered else None
    stored.copy_revision_id = stored.revision_id if offered else None
    forget_unused_revisions(session, col(PlanRevision.plan_id) == stored.id)


def delete_plan(session: Session, stored: StoredPlan) -> None:
    """A lesson that was started with it keeps its revision, until that lesson is deleted."""
    ids = session.exec(select(PlanRevision.id).where(PlanRevision.plan_id == stored.id)).all()
    session.exec(update(PlanRevision).filter_by(plan_id=stored.id).values(plan_id=None))
    session.delete(stored)
    forget_unused_revisions(session, col(PlanRevision.id).in_(ids))


def lock_plans_of_class(database: Database, session: Session, class_id: int) -> None:
    for handle in session.exec(select(StoredPlan.handle).filter_by(class_id=class_id)).all():
        database.lock(session, plan_lock(str(handle)))


def take_plans_from_class(
    session: Session, class_id: int, now: datetime
) -> list[tuple[StoredPlan, Plan]]:
    """Gives each of a class's plans a private link, and drops the class's scenarios from it."""
    plans = plans_kept_by(session, [class_id])
    for stored, plan in plans:
        stored.class_id, stored.key = None, new_token()
        change_plan(session, stored, plan.model_copy(update={"own": ()}), now)
    return plans


def delete_plans_of_class(session: Session, class_id: int) -> None:
    for stored in session.exec(select(StoredPlan).filter_by(class_id=class_id)).all():
        delete_plan(session, stored)


def note_use_of_plan(database: Database, stored: StoredPlan, now: datetime) -> None:
    with database.write_keyed(plan_lock(str(stored.handle))) as session:
        session.exec(update(StoredPlan).filter_by(id=stored.id).values(used_at=now))


def hold_revision(session: Session, revision_id: int) -> None:
    """Locks a revision until the commit, so that no save deletes it while a lesson is started."""
    query = select(PlanRevision.id).where(PlanRevision.id == revision_id)
    if session.exec(query.with_for_update(read=True)).first() is None:
        raise ProblemError(409, _("Planen har just ändrats"), _("Försök igen."))


def forget_unused_revisions(session: Session, among: ColumnElement[bool]) -> None:
    """Deletes teachers' revisions that nothing uses. The site's plans keep every revision."""
    session.flush()
    revision, plan = PlanRevision.core().c, StoredPlan.core().c
    # On PostgreSQL, this waits for a lesson that is being started with one of them.
    session.exec(select(PlanRevision.id).where(among).with_for_update()).all()
    needed_by_its_plan = exists().where(
        plan.id == revision.plan_id,
        or_(
            plan.slug.is_not(None),
            plan.revision_id == revision.id,
            plan.copy_revision_id == revision.id,
        ),
    )
    held = exists().where(col(Lesson.plan_revision_id) == revision.id)
    session.execute(PlanRevision.core().delete().where(among, ~needed_by_its_plan, ~held))
