"""Pictures, branding, reviews per scenario, and what answers ticked."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "picture",
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("content", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("key", name=op.f("pk_picture")),
    )
    op.create_table(
        "branding",
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("foot_line", sa.JSON(), nullable=False),
        sa.Column("logo", sa.String(), nullable=False),
        sa.Column("icon", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("key", name=op.f("pk_branding")),
    )
    for table in ("violence_type", "game_character"):
        op.add_column(table, sa.Column("picture", sa.String(), nullable=False, server_default=""))
    for table in ("violence_type", "game_character", "help_contact"):
        op.add_column(table, sa.Column("outdated", sa.JSON(), nullable=False, server_default="{}"))
    op.add_column(
        "violence_type", sa.Column("former_names", sa.JSON(), nullable=False, server_default="[]")
    )

    op.add_column("scenario_set", sa.Column("reviewed_at", sa.DateTime(timezone=True)))
    op.add_column(
        "scenario",
        sa.Column("reviewed_revision_id", sa.Integer(), nullable=False, server_default="0"),
    )
    # Nobody knows when an earlier review was made, so it covers the set as it stands.
    op.execute(
        "UPDATE scenario SET reviewed_revision_id = revision_id"
        " WHERE set_id IN (SELECT id FROM scenario_set WHERE reviewed_by <> '')"
    )
    op.create_index(
        "ix_scenario_counts",
        "scenario",
        ["set_id", "removed", "revision_id", "reviewed_revision_id", "position"],
    )

    op.add_column(
        "revision_tally", sa.Column("ticked", sa.String(), nullable=False, server_default="")
    )
    with op.batch_alter_table("revision_tally") as tally:
        tally.drop_constraint("pk_revision_tally", type_="primary")
        tally.create_primary_key("pk_revision_tally", ["revision_id", "ticked"])
