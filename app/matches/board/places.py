"""Dealing a scenario that takes place where its card says."""

from collections.abc import Sequence

from sqlmodel import col, select

from app import rules
from app.db import Database, among
from app.db.tables.library import Revision
from app.rules.board.cards import ScenarioCard
from app.rules.board.moves import Play


def challenged_place(match: rules.Match, play: Play | None) -> str | None:
    """The place of the scenario card being challenged, which is the name of its picture."""
    square = match.turn.target if match.in_scenario or play is None else play.target
    if match.board is None or square not in match.board.squares_with(ScenarioCard):
        return None
    card = match.board.cards[match.board.card_on(square)]
    assert isinstance(card, ScenarioCard)
    return card.picture


def place_first(database: Database, place: str, revisions: Sequence[int]) -> list[int]:
    """Sorts revisions: those in that place, those with no place, then the rest. It is stable."""
    query = select(Revision.id, Revision.place).where(among(col(Revision.id), revisions))
    with database.read() as session:
        places = dict(session.exec(query).all())
    return sorted(revisions, key=lambda each: {place: 0, "": 1}.get(places.get(each, ""), 2))
