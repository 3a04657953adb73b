"""Lesson plans: the site's, which have a slug, and teachers' own, which have a key."""

from datetime import datetime

from sqlmodel import Field

from app.db.tables.base import NEVER_REUSE_IDS, Numbered


class StoredPlan(Numbered, table=True):
    __tablename__ = "plan"
    __table_args__ = NEVER_REUSE_IDS

    revision_id: int = 0  # the current one; no foreign key, since revisions point back here

    slug: str | None = Field(default=None, unique=True)
    position: int = 0
    published: bool = False
    retired: bool = False
    shipped_hash: str | None = None  # of the built-in plan, to tell an admin's edit from ours


class PlanRevision(Numbered, table=True):
    """Never changed once stored, so a lesson can hold on to it."""

    __tablename__ = "plan_revision"
    __table_args__ = NEVER_REUSE_IDS

    plan_id: int | None = Field(index=True)  # none once the plan is deleted
    author: str  # an admin, or empty
    saved_at: datetime
    content: str  # a Plan, as JSON
