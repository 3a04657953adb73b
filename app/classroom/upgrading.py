"""Lessons stored by 1.0.0 and 1.1.0 held a filtered deck, and their matches were their memory.

At the first start, each gets the set-up that its teacher asked for, and what it met is stored.
A migration cannot do it, since it needs the plans and the rules.
"""

from pydantic import BaseModel
from sqlmodel import Session, select

from app.classroom.classes.memory import record_match, scenarios_of
from app.classroom.lessons.codes import give_substitute_code
from app.classroom.lessons.setup import LessonSetup, setup_of
from app.classroom.lessons.storage import change_lesson
from app.classroom.lessons.tables import tables_at_play
from app.db import Database
from app.db.tables.classroom import PROJECTOR, Encounter, Lesson
from app.library.deck_choice import DeckChoice
from app.library.plans.site_plans import all_site_plans
from app.library.revisions import read_revisions
from app.library.topics import read_sensitivity


class _Stored(BaseModel):
    """What is read from `Lesson.plan` besides the fields that LessonSetup shares with it."""

    choice: DeckChoice
    set_name: str  # or the plan's title; empty for chosen scenarios
    lesson_plan: str = ""
    unmet: tuple[int, ...]
    met: tuple[int, ...]
    skipped: tuple[int, ...] = ()
    met_before: tuple[int, ...] = ()  # in lessons that were linked without a class
    skipped_before: tuple[int, ...] = ()

    @property
    def deck(self) -> tuple[int, ...]:
        return self.unmet + self.met + self.skipped


def upgrade_lessons(database: Database) -> None:
    with database.read() as session:
        lessons = session.exec(select(Lesson).where(Lesson.setup == "")).all()
    for found in lessons:
        stored = _Stored.model_validate_json(found.plan)
        setup, tables = _asked_for(database, found, stored), tables_at_play(database, found)
        with change_lesson(database, found.handle, counts=False) as (session, lesson):
            if lesson.setup:  # another worker got there first
                continue
            lesson.setup = setup.model_dump_json()
            give_substitute_code(lesson)
            if stored.lesson_plan and (plan := all_site_plans(session).get(stored.lesson_plan)):
                lesson.plan_revision_id = plan.revision_id
            _record_outside_matches(session, lesson, stored)
            when = lesson.play_began_at or lesson.created_at
            for at in tables:
                for game in at.games:
                    place = {"lesson_id": lesson.id, "table_id": at.table.id, "game_id": game.id}
                    record_match(session.connection(), place, None, game.state, when)


def _asked_for(database: Database, lesson: Lesson, stored: _Stored) -> LessonSetup:
    choice = stored.choice
    # A class's topics were copied into its lessons, where they could not be taken back.
    asked: dict[str, object] = {"left_out": () if lesson.class_id else choice.left_out}
    asked |= {"title": stored.set_name, "slug": stored.lesson_plan, "seed": lesson.id}
    shared = LessonSetup.model_validate_json(lesson.plan)
    # Without a set, the box for sensitive scenarios was not stored. It must have been ticked if
    # one of the lesson's own scenarios is sensitive.
    own = read_revisions(database, shared.own).values()
    with database.read() as session:
        rule = read_sensitivity(session)
    asked["sensitive"] = any(map(rule.of, own))
    if not stored.set_name:
        texts = read_revisions(database, stored.deck)
        with database.read() as session:
            ids = scenarios_of(session, stored.deck)
        sensitive = [ids[r] for r, text in texts.items() if choice.sensitive and rule.of(text)]
        asked |= {"scenario_ids": [ids[r] for r in stored.deck], "sensitive_ids": sensitive}
    elif not stored.lesson_plan:
        asked |= {"set_id": choice.set_id, "sensitive": choice.sensitive}
    return LessonSetup.model_validate(dict(shared) | asked)


def _record_outside_matches(session: Session, lesson: Lesson, stored: _Stored) -> None:
    earlier = {*stored.met_before, *stored.skipped_before} - set(setup_of(lesson).own)
    session.add_all(
        Encounter(
            lesson_id=lesson.id,
            game_id=PROJECTOR,
            revision_id=revision,
            met=revision in lesson.projected,
            skipped=revision in stored.skipped_before,
            earlier=revision in earlier,
            at=lesson.play_began_at or lesson.created_at,
        )
        for revision in earlier | set(lesson.projected)
    )
