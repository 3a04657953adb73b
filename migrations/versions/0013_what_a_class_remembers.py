"""What a class remembers, and what a lesson was asked for."""

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    pass
