"""Finding scenarios in the published sets by a teacher's words."""

import re
from collections.abc import Iterable, Sequence

from sqlalchemy import ColumnElement, Text, cast, or_
from sqlmodel import Session, col, select

from app.db import Database
from app.db.tables.library import Place, Revision, Scenario, ViolenceType
from app.library.lists import in_use
from app.library.playable_sets import Candidate, PlayableSet
from app.library.topics import read_topics
from app.text import starts_a_word

LONGEST_SEARCH = 100
_MAX_WORDS = 6
_WORD = re.compile(r"[^\s\"“”„«»,.;:!?]+")


def search_scenarios(
    database: Database, sets: Sequence[PlayableSet], typed: str
) -> list[tuple[PlayableSet, Candidate]]:
    """Those with every word in their title, text, topics, types or place. Sensitive ones last."""
    words = _WORD.findall(typed[:LONGEST_SEARCH].casefold())[:_MAX_WORDS]
    hits = (
        [(offered, candidate) for offered in sets for candidate in offered.candidates]
        if words
        else []
    )
    with database.read() as session:
        for word in words:
            topics = read_topics(session).found_by(word)
            current = Scenario.revision_id == Revision.id
            ids = set(session.exec(select(Scenario.id).where(current, or_(*_has(session, word)))))
            hits = [
                (s, candidate)
                for s, candidate in hits
                if candidate.scenario_id in ids or candidate.topics & topics
            ]
    return sorted(hits, key=lambda hit: hit[1].sensitive)


def _has(session: Session, word: str) -> Iterable[ColumnElement[bool]]:
    for field in (Revision.title, Revision.text):
        # SQLite ignores the case of a to z only, so "över" must also be sought as "Över".
        for spelling in {word, word.capitalize()}:
            yield col(field).icontains(spelling, autoescape=True)
    for kind in in_use(session, ViolenceType):
        if starts_a_word(word, [*kind.name.values(), "våld violence"]):
            yield cast(Revision.required, Text).contains(f'"{kind.key}"', autoescape=True)
    for place in in_use(session, Place):
        if starts_a_word(word, place.name.values()):
            yield col(Revision.place) == place.key
