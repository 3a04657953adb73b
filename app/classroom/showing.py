"""What may this group be shown now? Every draw, slide, sheet and plan page asks `may_be_shown`.

A lesson stores what the teacher asked for, and never a filtered copy. The answer is worked out
from the library and the class as they are at this moment, so a change to either counts at once.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, groupby

from app.classroom.classes.memory import Memory, read_memory, scenarios_of
from app.classroom.classes.own_scenarios import current_own_revisions
from app.classroom.classes.storage import class_of, settings_of
from app.classroom.lessons.setup import LessonSetup, setup_of
from app.db import Database
from app.db.tables.classroom import Lesson, SchoolClass
from app.i18n import _
from app.library.chosen import MAX_CHOSEN, chosen_by_id, chosen_by_name
from app.library.plans.plan import Plan
from app.library.plans.revisions import read_plan
from app.library.plans.standard import standard_plan, without_steps
from app.library.playable_sets import Candidate, playable_sets
from app.library.revisions import read_revisions
from app.library.topics import Topics, read_sensitivity, read_topics
from app.matches.dealing import MAX_DECK
from app.play.lesson import Arrange


@dataclass(frozen=True)
class LeftOut:
    """The topics that a group is never shown."""

    topics: Topics
    keys: frozenset[str]

    @classmethod
    def of(cls, topics: Topics, school_class: SchoolClass | None, *own: str) -> "LeftOut":
        """`own` are those of one lesson."""
        return cls(topics, topics.keys([*settings_of(school_class).left_out, *own]))

    def any_of(self, names: Iterable[str]) -> bool:
        return not self.keys.isdisjoint(self.topics.keys(names))


def may_be_shown(database: Database, lesson: Lesson) -> "Showing":
    """What a lesson may show now. It need not be stored: a plan's page passes a draft."""
    setup = setup_of(lesson)
    with database.read() as session:
        school_class = class_of(session, lesson)
        left_out = LeftOut.of(read_topics(session), school_class, *setup.left_out)
        plan = read_plan(session, lesson.plan_revision_id) if lesson.plan_revision_id else None
    return Showing(database, lesson, setup, left_out, settings_of(school_class).languages, plan)


@dataclass(frozen=True)
class _Candidates:
    own: list[Candidate]
    asked_for: list[Candidate]
    spare: list[Candidate]  # may fill up a ready-made plan
    missing: int = 0  # from its list


@dataclass(frozen=True)
class Showing:
    """What `may_be_shown` returns. Scenarios are read only when they are asked for."""

    _database: Database
    _lesson: Lesson
    setup: LessonSetup
    left_out: LeftOut
    languages: tuple[str, ...]  # of the translations on the projector
    _plan: Plan | None  # as it was asked for; none for a set or a list

    @property
    def follows_its_plan(self) -> bool:
        """False if the plan is about a left-out topic, since all its texts name that topic."""
        return self._plan is not None and not self.left_out.any_of(self._plan.topics)

    @cached_property
    def plan(self) -> Plan:
        """The steps, slides and questions."""
        if self._plan is None or not self.follows_its_plan:
            return standard_plan(_("Lektion")).model_copy(update={"model_written": True})
        dropped = [step for step in self._plan.steps if self.left_out.any_of(step.topics)]
        return without_steps(self._plan, dropped)

    @property
    def sensitive(self) -> bool:
        """Whether the teacher has chosen any sensitive scenario."""
        by_plan = self._plan and self.follows_its_plan and self._plan.sensitive
        return bool(self.setup.sensitive or self.setup.sensitive_ids or by_plan)

    def deck(
        self,
        table: int = 0,
        met: Collection[int] = (),
        skipped: Collection[int] = (),
        arrange: Arrange | None = None,
    ) -> tuple[int, ...]:
        """A table's revisions, in the order of dealing, given those that it has met and skipped.

        `table` is any number that tells it from the others, for when each has its own order.
        Only then may it `arrange` those that are equally due.
        """
        with self._database.read() as session:
            scenario = scenarios_of(session, {*met, *skipped})
        never = {scenario.get(revision) for revision in skipped}
        had = {scenario.get(revision) for revision in met}
        deck = [each for each in self._in_order(table) if each.scenario_id not in never]
        deck.sort(key=lambda each: each.scenario_id in had)
        deck.sort(key=lambda each: each.scenario_id in self._memory.skipped)
        if arrange is None or self.setup.same_order:
            return tuple(each.revision_id for each in deck[:MAX_DECK])
        own = {each.scenario_id for each in self._candidates.own}
        kinds = (own, had, self._memory.met, self._memory.skipped)
        groups = groupby(deck[:MAX_DECK], lambda each: [each.scenario_id in kind for kind in kinds])
        equally_due = ([each.revision_id for each in group] for _kind, group in groups)
        return tuple(chain.from_iterable(map(arrange, equally_due)))

    def slides(self) -> list[int]:
        """The revisions for the projector. What the class has skipped is never put before it."""
        deck = [each for each in self._in_order(0) if each.scenario_id not in self._memory.skipped]
        return [each.revision_id for each in deck[:MAX_CHOSEN]]

    def on_paper(self) -> list[int]:
        """The scenarios for a printed sheet. Never the class's own, which may be true stories."""
        own = {each.revision_id for each in self._candidates.own}
        return [revision for revision in self.slides() if revision not in own]

    def still_allowed(self, revisions: Collection[int]) -> dict[int, int]:
        """Maps revisions met earlier to their scenarios, if the lesson could still deal those."""
        with self._database.read() as session:
            scenario = scenarios_of(session, revisions)
        return {revision: number for revision, number in scenario.items() if number in self.allowed}

    def as_of_now(self, revisions: Collection[int]) -> dict[int, int]:
        """Maps revisions met earlier to their current ones, if they may still be projected."""
        return {
            revision: self.allowed[number]
            for revision, number in self.still_allowed(revisions).items()
            if number not in self._memory.skipped
        }

    @cached_property
    def allowed(self) -> dict[int, int]:
        """Today's revision of each scenario that the lesson could deal."""
        candidates = (*self._candidates.own, *self._candidates.asked_for, *self._candidates.spare)
        return {each.scenario_id: each.revision_id for each in candidates}

    def _in_order(self, table: int) -> list[Candidate]:
        """The facilitator's own first, and then those that the class has not met."""
        setup, memory, candidates = self.setup, self._memory, self._candidates
        spare = [c for c in candidates.spare if c.scenario_id not in memory.skipped_earlier]
        spare.sort(key=lambda each: each.scenario_id in memory.met)
        filling = [c for c in spare[: candidates.missing] if c.scenario_id not in memory.skipped]
        deck = candidates.asked_for + filling
        own_order = 0 if setup.same_order else table
        if own_order or setup.set_id or (self._plan and self._plan.scenario_set):
            # Sorted by a hash, so that adding or removing a scenario reorders no other.
            deck.sort(key=lambda each: hash((each.scenario_id, setup.seed, own_order)))
        if not (setup.scenario_ids or setup.listed_by_teacher):  # a teacher's list keeps its order
            deck.sort(key=lambda each: each.scenario_id in memory.met)
        return candidates.own + deck

    @cached_property
    def _memory(self) -> Memory:
        with self._database.read() as session:
            return read_memory(session, self._lesson)

    @cached_property
    def _candidates(self) -> _Candidates:
        database, setup, plan, own = self._database, self.setup, self._plan, self._own()
        if setup.set_id:
            in_set = _candidates_in(database, [setup.set_id])
            return _Candidates(own, self._allow(in_set, setup.sensitive), [])
        if plan is None:
            chosen = chosen_by_id(database, setup.scenario_ids).candidates
            return _Candidates(own, self._allow(self._as_ticked(chosen), sensitive=True), [])
        sensitive = self.follows_its_plan and bool(plan.sensitive)
        if plan.scenario_set:
            topics = self.left_out.topics.keys(plan.set_topics)
            in_set = _candidates_in(database, [plan.scenario_set])
            on_topic = [each for each in in_set if each.topics & topics or not topics]
            return _Candidates(own, self._allow(on_topic, sensitive), [])
        listed = self._allow(chosen_by_name(database, plan.scenarios).candidates, sensitive)
        in_sets = _candidates_in(database, plan.fill_from)
        spare = self._allow((each for each in in_sets if each not in listed), sensitive=False)
        return _Candidates(own, listed, spare, len(plan.scenarios) - len(listed))

    def _own(self) -> list[Candidate]:
        if not (setup := self.setup).own:
            return []
        with self._database.read() as session:
            revisions = current_own_revisions(session, setup.own, self._lesson.class_id)
            rule, scenario = read_sensitivity(session), scenarios_of(session, revisions)
        texts = read_revisions(self._database, list(scenario))
        candidates = [
            Candidate(scenario[revision], revision, rule.topics.keys(text.topics), rule.of(text))
            for revision, text in sorted(texts.items(), key=lambda pair: revisions.index(pair[0]))
        ]
        chosen = candidates if setup.sensitive else self._as_ticked(candidates)
        return self._allow(chosen, sensitive=True)

    def _as_ticked(self, chosen: Iterable[Candidate]) -> list[Candidate]:
        """Leaves out those that have become sensitive since the teacher chose them."""
        known = self.setup.sensitive_ids
        return [each for each in chosen if not each.sensitive or each.scenario_id in known]

    def _allow(self, candidates: Iterable[Candidate], sensitive: bool) -> list[Candidate]:
        return [
            each
            for each in candidates
            if each.is_in_play(sensitive=sensitive, left_out=self.left_out.keys)
        ]


def _candidates_in(database: Database, sets: Sequence[int | str]) -> list[Candidate]:
    return [each for found in playable_sets(database, sets) for each in found.candidates]
