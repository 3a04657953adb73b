"""What the class met and how it answered. It counts tables, and names none."""

from collections import Counter
from dataclasses import dataclass, field, replace

from app import rules
from app.classroom.lessons.tables import TableAtPlay, ways_at
from app.classroom.showing import Showing
from app.classroom.ways import MIN_TABLES, Ways
from app.db import Database
from app.library.revisions import read_revisions
from app.library.scenario import ScenarioText
from app.matches.log import TypeCopy

SLIDES = 3


@dataclass
class ScenarioFigures:
    revision: int
    scenario: ScenarioText
    tables: set[int] = field(default_factory=set)  # that met it
    answered: int = 0
    wrong: int = 0
    unsolved: int = 0
    missed: Counter[str] = field(default_factory=Counter)  # by type of violence
    mistaken: Counter[str] = field(default_factory=Counter)

    @property
    def met(self) -> int:
        return len(self.tables)

    @property
    def may_be_projected(self) -> bool:
        return self.answered >= MIN_TABLES

    def count(self, table: int, draw: rules.Draw, key: rules.AnswerKey) -> None:
        self.tables.add(table)
        if draw.answer:
            self.answered += 1
            self.wrong += not draw.answer.points
            self.unsolved += not draw.solved
            self.missed.update(key.missed(draw.answer.types))
            self.mistaken.update(key.mistaken(draw.answer.types))


@dataclass(frozen=True)
class TypeFigures:
    kind: TypeCopy
    required: int  # in how many answers it had to be
    missed: int
    mistaken: int

    @property
    def came_up(self) -> bool:
        return bool(self.required or self.mistaken)


@dataclass(frozen=True)
class Debrief:
    tables: int
    scenarios: list[ScenarioFigures]  # those that most tables met first
    kinds: list[TypeCopy]
    skipped: int  # how many, and never which
    ways: Ways

    @property
    def types(self) -> list[TypeFigures]:
        return self._by_type(self.scenarios)

    @property
    def projected_types(self) -> list[TypeFigures]:
        """Every type that the class met, with figures only from scenarios that may be projected."""
        counted = [s for s in self.scenarios if s.may_be_projected]
        met = {key for s in self.scenarios for key in s.scenario.required}
        return [each for each in self._by_type(counted) if each.came_up or each.kind.key in met]

    @property
    def talking_points(self) -> list[ScenarioFigures]:
        """The scenarios for the debrief's slides.

        The one most often answered wrongly, the one most often failed, and then those met by the
        most tables that had none of the earlier picks.
        """
        counted = [s for s in self.scenarios if s.may_be_projected]
        hardest = [
            *sorted((s for s in counted if s.wrong), key=lambda s: -s.wrong)[:1],
            *sorted((s for s in counted if s.unsolved), key=lambda s: -s.unsolved)[:1],
        ]
        picked = list({s.revision: s for s in hardest}.values())
        rest = [s for s in self.scenarios if s not in picked]
        while rest and len(picked) < SLIDES:
            reached = {table for s in picked for table in s.tables}
            news = [len(s.tables - reached) for s in rest]
            picked.append(rest.pop(news.index(max(news))))
        return picked

    def _by_type(self, scenarios: list[ScenarioFigures]) -> list[TypeFigures]:
        return [
            TypeFigures(
                kind,
                required=sum(s.answered for s in scenarios if kind.key in s.scenario.required),
                missed=sum(s.missed[kind.key] for s in scenarios),
                mistaken=sum(s.mistaken[kind.key] for s in scenarios),
            )
            for kind in self.kinds
        ]


def sum_up(database: Database, tables: list[TableAtPlay]) -> Debrief:
    encounters = [(at.table.id, *encounter) for at in tables for encounter in at.encounters()]
    texts = read_revisions(database, (draw.revision for _table, _game, draw in encounters))
    figures = {revision: ScenarioFigures(revision, text) for revision, text in texts.items()}
    for table, game, draw in encounters:
        figures[draw.revision].count(table, draw, game.setup.key_to(texts[draw.revision]))
    kinds = {kind.key: kind for at in tables for game in at.games for kind in game.setup.types}
    return Debrief(
        len(tables),
        sorted(figures.values(), key=lambda counted: -counted.met),
        list(kinds.values()),
        sum(len(at.skipped) for at in tables),
        ways_at(tables),
    )


def for_facilitator(debrief: Debrief, showing: Showing) -> Debrief:
    """As it was played, except for a topic that has since been left out."""
    kept = [each for each in debrief.scenarios if not showing.left_out.any_of(each.scenario.topics)]
    return replace(debrief, scenarios=kept)


def for_projector(database: Database, debrief: Debrief, showing: Showing) -> Debrief:
    """With only the scenarios that the class may be shown now, each once and in today's words."""
    today = showing.as_of_now([figures.revision for figures in debrief.scenarios])
    texts = read_revisions(database, today.values())
    shown: dict[int, ScenarioFigures] = {}
    for figures in debrief.scenarios:
        if revision := today.get(figures.revision):
            shown.setdefault(
                revision, replace(figures, revision=revision, scenario=texts[revision])
            )
    return replace(debrief, scenarios=list(shown.values()))
