"""What a class has met and skipped. It is stored as it happens, so no match is replayed for it."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Connection, and_, bindparam, false, func, insert, or_, select, update
from sqlmodel import Session

from app import rules
from app.classroom.ways import way_chosen
from app.db import among
from app.db.tables.classroom import PROJECTOR, Encounter, Lesson, LessonTable
from app.db.tables.library import Revision
from app.db.tables.plans import OwnScenarioVersion

_encounter, _lesson = Encounter.core().c, Lesson.core().c
_table, _revision = LessonTable.core().c, Revision.core().c
_own = OwnScenarioVersion.core().c

# All revisions of a scenario share its id. A class's own scenario has none, so the id of its first
# revision, negated, stands in.
_FIRST = select(_own.first_revision_id).where(_own.revision_id == _revision.id).scalar_subquery()
_SCENARIO = func.coalesce(_revision.scenario_id, -_FIRST, -_revision.id)
_WITH_LESSONS = (
    Encounter.core()
    .join(Lesson.core())
    .join(Revision.core(), _revision.id == _encounter.revision_id)
    .outerjoin(LessonTable.core(), _table.id == _encounter.table_id)
)
_REMOVED = func.coalesce(_table.removed, false())

# Built once, since each draw and each poll of the overview runs them.
_SCENARIOS = select(_revision.id, _SCENARIO).where(among(_revision.id, "ids"))
_THIS_LESSON = _lesson.id == bindparam("lesson")
_EARLIER = or_(~_THIS_LESSON, _encounter.earlier)
_MEMORY = (
    select(_SCENARIO, _encounter.skipped, _EARLIER, _REMOVED)
    .select_from(_WITH_LESSONS)
    .where(or_(_THIS_LESSON, and_(_lesson.class_id == bindparam("class"), ~_lesson.trial)))
    .where(or_(_encounter.skipped, _EARLIER))
    .distinct()
)
_LATEST = (
    select(_encounter.lesson_id, func.max(_encounter.at))
    .where(among(_encounter.lesson_id, "ids"), _encounter.met)
    .group_by(_encounter.lesson_id)
)
_INSERT = insert(Encounter.core())
_UPDATE = update(Encounter.core()).where(
    _encounter.lesson_id == bindparam("lesson"),
    _encounter.game_id == bindparam("game"),
    _encounter.revision_id == bindparam("revision"),
)


@dataclass(frozen=True)
class Memory:
    """Scenarios, by id, as one lesson sees them."""

    met: frozenset[int]  # in other lessons only, or this one's deck would be reordered in play
    skipped: frozenset[int]  # in any lesson, by a removed table or on the projector too
    skipped_earlier: frozenset[int]  # in other lessons


def is_own(scenario: int) -> bool:
    return scenario < 0


def scenarios_of(session: Session, revisions: Collection[int]) -> dict[int, int]:
    """Each revision's scenario."""
    rows = session.execute(_SCENARIOS, {"ids": list(revisions)}) if revisions else ()
    return {row[0]: row[1] for row in rows}


def read_memory(session: Session, lesson: Lesson) -> Memory:
    """A trial follows what its class remembers, and adds nothing to it."""
    whose = {"lesson": lesson.id or 0, "class": lesson.class_id}
    rows = session.execute(_MEMORY, whose).all()
    return Memory(
        frozenset(scenario for scenario, _, earlier, removed in rows if earlier and not removed),
        frozenset(scenario for scenario, skipped, _, _ in rows if skipped),
        frozenset(scenario for scenario, skipped, earlier, _ in rows if skipped and earlier),
    )


def encounters_in(session: Session, class_id: int) -> list[tuple[Encounter, int, bool]]:
    """A class's encounters, each with its scenario and whether its table was removed."""
    query = (
        select(Encounter, _SCENARIO, _REMOVED)
        .select_from(_WITH_LESSONS)
        .where(_lesson.class_id == class_id, ~_lesson.trial)
    )
    return [(row[0], row[1], row[2]) for row in session.execute(query)]


def latest_encounters(session: Session, lesson_ids: Collection[int]) -> dict[int, datetime]:
    rows = session.execute(_LATEST, {"ids": list(lesson_ids)})
    return {row[0]: row[1] for row in rows}


def record_projected(
    session: Session, lesson: Lesson, revision: int, now: datetime, *, skipped: bool
) -> bool:
    """Returns whether the lesson now meets it for the first time."""
    row = session.get(Encounter, (lesson.id, PROJECTOR, revision)) or Encounter(
        lesson_id=lesson.id, game_id=PROJECTOR, revision_id=revision, at=now
    )
    first_time = not (row.met or skipped)
    row.met, row.skipped, row.at = row.met or not skipped, row.skipped or skipped, now
    session.add(row)
    return first_time


def record_match(
    connection: Connection,
    place: dict[str, int],
    before: rules.Match | None,
    after: rules.Match,
    now: datetime,
) -> None:
    """Stores what is new in `after`. `place` holds the lesson's, table's and game's ids."""
    if before and _scenarios_in_play(before) == _scenarios_in_play(after):
        return
    stored = _encounters(before) if before else {}
    for revision, values in _encounters(after).items():
        if revision not in stored:
            connection.execute(_INSERT, place | values | {"revision_id": revision, "at": now})
        elif values != stored[revision]:
            row = {"lesson": place["lesson_id"], "game": place["game_id"], "revision": revision}
            connection.execute(_UPDATE, row | values | {"at": now})


def _scenarios_in_play(match: rules.Match) -> object:
    """The part of a match that the class's memory depends on. Most moves leave it unchanged."""
    return match.draws, match.skipped, match.turn.draw


def _encounters(match: rules.Match) -> dict[int, dict[str, object]]:
    standing = rules.scenarios_met(match)
    tries: dict[int, list[str]] = {revision: [] for revision in match.skipped}
    for draw in match.draws:
        strategies = tries.setdefault(draw.revision, [])
        if draw.answer:
            strategies.append(way_chosen(draw))
    return {
        revision: {
            "met": bool(strategies) or revision in standing,
            "skipped": revision in match.skipped,
            "tries": strategies,
        }
        for revision, strategies in tries.items()
    }
