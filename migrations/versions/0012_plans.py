"""Plans and their versions, and the own scenarios of classes."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.create_table(
        "plan",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("revision_id", sa.Integer(), nullable=False),
        sa.Column("slug", sa.String()),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("published", sa.Boolean(), nullable=False),
        sa.Column("retired", sa.Boolean(), nullable=False),
        sa.Column("shipped_hash", sa.String()),
        sa.Column("draft", sa.String()),
        sa.Column("handle", sa.String()),
        sa.Column("key", sa.String()),
        sa.Column("class_id", sa.Integer()),
        sa.Column("used_at", sa.DateTime(timezone=True)),
        sa.Column("copy_key", sa.String()),
        sa.Column("copy_revision_id", sa.Integer()),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_plan")),
        sa.UniqueConstraint("handle", name=op.f("uq_plan_handle")),
        sa.UniqueConstraint("key", name=op.f("uq_plan_key")),
        sa.UniqueConstraint("copy_key", name=op.f("uq_plan_copy_key")),
        sa.UniqueConstraint("slug", name=op.f("uq_plan_slug")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_plan_class_id"), "plan", ["class_id"])
    op.create_table(
        "plan_revision",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("plan_id", sa.Integer()),
        sa.Column("author", sa.String(), nullable=False),
        sa.Column("saved_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("content", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_plan_revision")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_plan_revision_plan_id"), "plan_revision", ["plan_id"])
    versions = "own_scenario_version"
    op.create_table(
        versions,
        sa.Column("revision_id", sa.Integer(), nullable=False),
        sa.Column("first_revision_id", sa.Integer(), nullable=False),
        sa.Column("class_id", sa.Integer(), nullable=False),
        sa.Column("erased", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("revision_id", name=op.f(f"pk_{versions}")),
    )
    for column in ("first_revision_id", "class_id"):
        op.create_index(op.f(f"ix_{versions}_{column}"), versions, [column])
