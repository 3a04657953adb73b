"""Versions of translations, and of the work on a file in preview."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    for table, column in (
        (
            "scenario_translation",
            sa.Column("version", sa.Integer(), nullable=False, server_default="1"),
        ),
        (
            "scenario_translation",
            sa.Column("author", sa.String(), nullable=False, server_default=""),
        ),
        ("scenario_translation", sa.Column("saved_at", sa.DateTime(timezone=True), nullable=True)),
        ("term_translation", sa.Column("earlier", sa.JSON(), nullable=False, server_default="[]")),
        ("upload", sa.Column("earlier_options", sa.JSON(), nullable=False, server_default="[]")),
    ):
        op.add_column(table, column)
    op.create_table(
        "earlier_translation",
        sa.Column("scenario_id", sa.Integer(), nullable=False),
        sa.Column("language", sa.String(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("texts", sa.JSON(), nullable=False),
        sa.Column("original", sa.JSON(), nullable=False),
        sa.Column("model_written", sa.Boolean(), nullable=False),
        sa.Column("author", sa.String(), nullable=False),
        sa.Column("saved_at", sa.DateTime(timezone=True), nullable=True),
        sa.ForeignKeyConstraint(
            ["scenario_id"],
            ["scenario.id"],
            name=op.f("fk_earlier_translation_scenario_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint(
            "scenario_id", "language", "version", name=op.f("pk_earlier_translation")
        ),
    )
