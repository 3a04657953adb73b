"""Classes, named lessons, lessons on the projector, and moved matches."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.create_table(
        "school_class",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("handle", sa.String(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("settings", sa.String(), nullable=False),
        sa.Column("used_at", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_school_class")),
        sa.UniqueConstraint("handle", name=op.f("uq_school_class_handle")),
        sa.UniqueConstraint("key", name=op.f("uq_school_class_key")),
        sqlite_autoincrement=True,
    )
    for table, name, kind, default in (
        ("lesson", "name", sa.String(), ""),
        ("lesson", "projector_only", sa.Boolean(), "0"),
        ("lesson", "projected", sa.JSON(), "[]"),
        ("lesson", "debrief_open", sa.Boolean(), "0"),
        ("lesson", "network_address", sa.String(), ""),
        ("lesson_table", "ticks", sa.String(), ""),
    ):
        op.add_column(table, sa.Column(name, kind, nullable=False, server_default=default))
    op.add_column("lesson_table", sa.Column("moved_at", sa.DateTime(timezone=True)))
    # Without a foreign key, which SQLite could add only by rebuilding the table.
    op.add_column("lesson", sa.Column("class_id", sa.Integer()))
    op.create_index(op.f("ix_lesson_class_id"), "lesson", ["class_id"])
