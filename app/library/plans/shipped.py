"""Loading the plans in plans/, at every start, without undoing anything that an admin did."""

import hashlib
import tomllib
from datetime import datetime
from pathlib import Path

from sqlmodel import Session

from app.db.tables.plans import StoredPlan
from app.library.plans.plan import Plan
from app.library.plans.revisions import as_json, save_plan
from app.library.plans.site_plans import SitePlan, all_site_plans
from app.paths import PLANS


def read_plan_files(folder: Path = PLANS) -> dict[str, Plan]:
    """By slug, in order. A file is named NUMBER-SLUG.toml."""
    paths = sorted(folder.glob("*.toml"), key=lambda path: int(path.stem.partition("-")[0]))
    return {
        path.stem.partition("-")[2]: Plan.model_validate(
            {"model_written": True} | tomllib.loads(path.read_text("utf-8"))
        )
        for path in paths
    }


def load_shipped_plans(session: Session, now: datetime, folder: Path = PLANS) -> None:
    existing = all_site_plans(session)
    order = [each.stored for each in existing.values()]
    place = 0  # a new plan goes after the shipped one before it
    for slug, plan in read_plan_files(folder).items():
        while slug in existing and existing[slug].stored.shipped_hash is None:
            slug += "-inbyggd"  # an admin's own plan had the name first
        if found := existing.pop(slug, None):
            _upgrade(session, found, plan, now)
            place = order.index(found.stored) + 1
        else:
            added = StoredPlan(slug=slug, published=True, shipped_hash=_hash(plan))
            save_plan(session, added, plan, "", now)
            order.insert(place, added)
            place += 1
    for each in existing.values():
        if _hash(each.plan) == each.stored.shipped_hash:  # unedited, and no longer shipped
            # Clearing the hash makes it the admins' own, so it is not retired again if they restore
            # it.
            each.stored.retired, each.stored.shipped_hash = True, None
    for position, stored in enumerate(order, 1):
        stored.position = position


def _upgrade(session: Session, found: SitePlan, shipped: Plan, now: datetime) -> None:
    if _hash(found.plan) == found.stored.shipped_hash != _hash(shipped):
        found.stored.shipped_hash = _hash(shipped)
        save_plan(session, found.stored, shipped, "", now)


def _hash(plan: Plan) -> str:
    return hashlib.sha256(as_json(plan).encode()).hexdigest()
