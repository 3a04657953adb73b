"""Alembic's entry point. The app hands it a connection; `make migration` uses a scratch one."""

from typing import Any, Literal

from alembic import context
from sqlalchemy import TypeDecorator

from app.db.tables import Base


def render_portably(kind: str, item: Any, _context: object) -> str | Literal[False]:
    """Write SQLAlchemy's own types, so that a migration outlives changes in SQLModel."""
    if kind == "type" and isinstance(item, TypeDecorator):
        return f"sa.{item.impl_instance!r}"
    return False


context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=Base.metadata,
    render_as_batch=True,
    render_item=render_portably,
)
with context.begin_transaction():
    context.run_migrations()
