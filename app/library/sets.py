"""Listing scenario sets, and adding one, whether it was typed or imported."""

import re
from itertools import count

from sqlalchemy import func
from sqlmodel import Session, col, select

from app.db.tables.library import ScenarioSet
from app.text import normalized

MAX_NAME = 80
_MAX_SLUG = 60


def slug_of(name: str) -> str:
    """Letters that any address or shell takes: "Nätet och spel" is "natet-och-spel"."""
    plain = normalized("NFKD", name.casefold()).encode("ascii", "ignore").decode()
    return "-".join(re.findall("[a-z0-9]+", plain))[:_MAX_SLUG].rstrip("-")


def all_sets(session: Session) -> list[ScenarioSet]:
    in_order = select(ScenarioSet).order_by(col(ScenarioSet.position), col(ScenarioSet.id))
    return list(session.exec(in_order))


def add_set(session: Session, name: str, slug: str = "") -> ScenarioSet:
    """Unpublished and last in the list. Its slug is `slug` or its name, numbered if taken."""
    wanted = slug_of(slug or name) or "set"
    taken = set(session.exec(select(ScenarioSet.slug)))
    slugs = (f"{wanted}-{number}" if number > 1 else wanted for number in count(1))
    last = session.exec(select(func.max(ScenarioSet.position))).one() or 0
    added = ScenarioSet(slug=next(s for s in slugs if s not in taken), name=name, position=last + 1)
    session.add(added)
    session.flush()
    return added
