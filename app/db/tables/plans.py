"""Lesson plans, the site's by slug and teachers' by handle, and a class's own scenarios."""

from datetime import datetime

from sqlmodel import Field

from app.db.tables.base import NEVER_REUSE_IDS, Base, Numbered


class StoredPlan(Numbered, table=True):
    __tablename__ = "plan"
    __table_args__ = NEVER_REUSE_IDS

    revision_id: int = 0  # the current one; no foreign key, since revisions point back here

    slug: str | None = Field(default=None, unique=True)
    position: int = 0
    published: bool = False
    retired: bool = False
    shipped_hash: str | None = None  # of the built-in plan, to tell an admin's edit from ours
    draft: str | None = None  # an admin's unsaved changes: a Plan, as JSON

    handle: str | None = Field(default=None, unique=True)  # the public id in its URLs
    key: str | None = Field(default=None, unique=True)  # gives control, unless a class keeps it
    class_id: int | None = Field(default=None, index=True)
    used_at: datetime | None = None
    copy_key: str | None = Field(default=None, unique=True)  # in the link that gives a copy
    copy_revision_id: int | None = None  # what that link gives


class PlanRevision(Numbered, table=True):
    """Never changed once stored, so a lesson can hold on to it."""

    __tablename__ = "plan_revision"
    __table_args__ = NEVER_REUSE_IDS

    plan_id: int | None = Field(index=True)  # none once the plan is deleted
    author: str  # an admin, or empty
    saved_at: datetime
    content: str  # a Plan, as JSON


class OwnScenarioVersion(Base, table=True):
    """Makes a revision outside any set a version of one of a class's own scenarios."""

    __tablename__ = "own_scenario_version"

    revision_id: int = Field(primary_key=True)
    first_revision_id: int = Field(index=True)  # the scenario's id
    class_id: int = Field(index=True)
    erased: bool = False
