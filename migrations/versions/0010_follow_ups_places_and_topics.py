"""Follow-ups, places, topics, and the ages that a help contact is for."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    for name in ("place", "direct_then", "distract_then", "cooperate_then", "afterwards_then"):
        op.add_column("revision", sa.Column(name, sa.String(), nullable=False, server_default=""))
    _create_list("place", scene=sa.String(), picture=sa.String())
    # The next start fills it, with our topics and those that the stored scenarios have.
    _create_list(
        "topic",
        heading=sa.String(),
        words=sa.String(),
        sensitive=sa.Boolean(),
        former_names=sa.JSON(),
        unconfirmed=sa.Boolean(),
    )
    op.add_column("help_contact", sa.Column("min_age", sa.Integer()))
    op.add_column("help_contact", sa.Column("max_age", sa.Integer()))
    op.add_column(
        "help_contact", sa.Column("after_match", sa.Boolean(), nullable=False, server_default="1")
    )
    op.execute("UPDATE help_contact SET max_age = 17 WHERE key = 'bris' AND phone = '116 111'")


def _create_list(table: str, **columns: sa.String | sa.Boolean | sa.JSON) -> None:
    op.create_table(
        table,
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("name", sa.JSON(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("retired", sa.Boolean(), nullable=False),
        sa.Column("outdated", sa.JSON(), nullable=False),
        *(sa.Column(name, kind, nullable=False) for name, kind in columns.items()),
        sa.PrimaryKeyConstraint("key", name=op.f(f"pk_{table}")),
    )
