"""Heartbeat."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "heartbeat",
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("ballast", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("key", name=op.f("pk_heartbeat")),
    )
