"""Counting the scenarios that use a type of violence, or call it by an old name."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from sqlmodel import Session, col, select

from app.db.tables.library import (
    Revision,
    Scenario,
    ScenarioSet,
    ViolenceType,
)
from app.editor.violence_types import ViolenceTypes
from app.library.lists import in_use
from app.library.scenario import ScenarioText

_IN_OPEN_SETS = (
    col(Revision.id) == Scenario.revision_id,
    col(Scenario.set_id) == ScenarioSet.id,
    ~col(Scenario.removed),
    ~col(ScenarioSet.archived),
)


class Dependents(NamedTuple):
    """The scenarios that require a type of violence."""

    with_other_types: int
    with_no_other: int  # these leave play when it is retired


@dataclass
class TypeUse:
    """In how many of a set's scenarios a type is required, also accepted, or wrong."""

    required: int = 0
    accepted: int = 0
    wrong: int = 0


def dependents(session: Session, kind: ViolenceType) -> Dependents:
    others = {each.key for each in in_use(session, ViolenceType)} - {kind.key}
    query = select(Revision.required).where(*_IN_OPEN_SETS)
    alone = [others.isdisjoint(keys) for keys in session.exec(query) if kind.key in keys]
    return Dependents(alone.count(False), alone.count(True))


def use_by_set(session: Session, kind: ViolenceType) -> dict[int, TypeUse]:
    query = select(Scenario.set_id, Revision.required, Revision.accepted).where(*_IN_OPEN_SETS)
    uses = defaultdict[int, TypeUse](TypeUse)
    for set_id, required, accepted in session.exec(query):
        if kind.key in required:
            uses[set_id].required += 1
        elif kind.key in accepted:
            uses[set_id].accepted += 1
        else:
            uses[set_id].wrong += 1
    return dict(uses)


def old_name_counts(session: Session, types: ViolenceTypes) -> dict[str, Counter[int]]:
    """By type and set: how many scenarios call it by a name that is no longer in use."""
    if not types.old_names:
        return {}
    query = select(Scenario.set_id, ScenarioSet.language, Revision.explanation, Revision.question)
    counts = defaultdict[str, Counter[int]](Counter)
    for set_id, language, explanation, question in session.exec(query.where(*_IN_OPEN_SETS)):
        scenario = ScenarioText(text="", required=(), explanation=explanation, question=question)
        for key in {old.key for old in types.old_names_in(scenario, language)}:
            counts[key][set_id] += 1
    return dict(counts)
