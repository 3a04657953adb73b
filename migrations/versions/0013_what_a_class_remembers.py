"""What a class remembers, and what a lesson was asked for."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    # The next start fills in each lesson's set-up, and its encounters.
    op.add_column("lesson", sa.Column("setup", sa.String(), nullable=False, server_default=""))
    op.add_column("lesson", sa.Column("trial", sa.Boolean(), nullable=False, server_default="0"))
    for name in ("plan_revision_id", "trial_of"):
        op.add_column("lesson", sa.Column(name, sa.Integer()))
        op.create_index(op.f(f"ix_lesson_{name}"), "lesson", [name])
    for column in (
        sa.Column("slide", sa.String(), nullable=False, server_default=""),
        sa.Column("slide_turns", sa.Integer(), nullable=False, server_default="0"),
        sa.Column("slides_began_at", sa.DateTime(timezone=True)),
        sa.Column("substitute_code", sa.String()),
    ):
        op.add_column("lesson", column)
    op.create_index(op.f("ix_lesson_substitute_code"), "lesson", ["substitute_code"])
    op.create_table(
        "encounter",
        sa.Column("lesson_id", sa.Integer(), nullable=False),
        sa.Column("game_id", sa.Integer(), nullable=False),
        sa.Column("revision_id", sa.Integer(), nullable=False),
        sa.Column("table_id", sa.Integer(), nullable=False),
        sa.Column("met", sa.Boolean(), nullable=False),
        sa.Column("skipped", sa.Boolean(), nullable=False),
        sa.Column("tries", sa.JSON(), nullable=False),
        sa.Column("earlier", sa.Boolean(), nullable=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(
            ["lesson_id"], ["lesson.id"], name=op.f("fk_encounter_lesson_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("lesson_id", "game_id", "revision_id", name=op.f("pk_encounter")),
    )
