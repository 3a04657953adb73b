"""What the class met and how it answered. It counts tables, and names none."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

from fastapi import APIRouter, Response

from app import rules
from app.classroom.keys import controlled_lesson, find_lesson, keys_on_device
from app.classroom.lessons import setup_of, tables_at_play
from app.db.tables.classroom import Lesson
from app.db.tables.library import HelpContact
from app.library.lists import in_use
from app.library.revisions import read_revisions
from app.library.scenario import ScenarioText
from app.matches.log import MatchGame, TypeCopy
from app.spreadsheets.writing import FORMATS
from app.web.visit import PageVisit, Visit

_SHORTLIST = 3


@dataclass
class ScenarioFigures:
    scenario: ScenarioText
    met: int = 0
    answered: int = 0
    wrong: int = 0
    unsolved: int = 0
    missed: Counter[str] = field(default_factory=Counter)  # by type of violence
    mistaken: Counter[str] = field(default_factory=Counter)


@dataclass(frozen=True)
class TypeFigures:
    kind: TypeCopy
    required: int  # in how many answers it had to be
    missed: int
    mistaken: int
    most_missed_in: ScenarioFigures | None
    most_mistaken_in: ScenarioFigures | None


@dataclass(frozen=True)
class Debrief:
    tables: int
    scenarios: list[ScenarioFigures]  # those that most tables met first
    types: list[TypeFigures]

    @property
    def most_met(self) -> list[ScenarioFigures]:
        return self.scenarios[:_SHORTLIST]

    @property
    def most_wrong(self) -> list[ScenarioFigures]:
        return _most(self.scenarios, lambda figures: figures.wrong)

    @property
    def most_unsolved(self) -> list[ScenarioFigures]:
        return _most(self.scenarios, lambda figures: figures.unsolved)


def first_encounters(games: Iterable[MatchGame]) -> dict[int, tuple[MatchGame, rules.Draw]]:
    """Each scenario that a table met, once, with its first answer. Skipped ones are left out."""
    met: dict[int, tuple[MatchGame, rules.Draw]] = {}
    skipped: set[int] = set()
    for game in games:
        skipped |= game.state.skipped
        standing = rules.scenarios_met(game.state)
        for draw in game.state.draws:
            has_answer = draw.revision in met and met[draw.revision][1].answer
            if not has_answer and (draw.answer or draw.revision in standing):
                met[draw.revision] = (game, draw)
    return {revision: first for revision, first in met.items() if revision not in skipped}


def sum_up(tables: list[list[MatchGame]], texts: Mapping[int, ScenarioText]) -> Debrief:
    figures: dict[int, ScenarioFigures] = {}
    for games in tables:
        for revision, (game, draw) in first_encounters(games).items():
            counted = figures.setdefault(revision, ScenarioFigures(texts[revision]))
            _count(counted, draw, game.setup.key_to(counted.scenario))
    scenarios = sorted(figures.values(), key=lambda counted: -counted.met)
    kinds = {kind.key: kind for games in tables for game in games for kind in game.setup.types}
    return Debrief(len(tables), scenarios, [_by_type(kind, scenarios) for kind in kinds.values()])


def _count(figures: ScenarioFigures, draw: rules.Draw, key: rules.AnswerKey) -> None:
    figures.met += 1
    if draw.answer:
        figures.answered += 1
        figures.wrong += not draw.answer.points
        figures.unsolved += not draw.solved
        figures.missed.update(key.missed(draw.answer.types))
        figures.mistaken.update(key.mistaken(draw.answer.types))


def _by_type(kind: TypeCopy, scenarios: list[ScenarioFigures]) -> TypeFigures:
    return TypeFigures(
        kind,
        required=sum(s.answered for s in scenarios if kind.key in s.scenario.required),
        missed=sum(s.missed[kind.key] for s in scenarios),
        mistaken=sum(s.mistaken[kind.key] for s in scenarios),
        most_missed_in=next(iter(_most(scenarios, lambda s: s.missed[kind.key])), None),
        most_mistaken_in=next(iter(_most(scenarios, lambda s: s.mistaken[kind.key])), None),
    )


def _most(
    scenarios: list[ScenarioFigures], count: Callable[[ScenarioFigures], int]
) -> list[ScenarioFigures]:
    return sorted(filter(count, scenarios), key=count, reverse=True)[:_SHORTLIST]


router = APIRouter()


@router.get("/projektor/{handle}/samtal")
def debrief(visit: Visit, handle: str) -> Response:
    with visit.database.read() as session:
        lesson = find_lesson(session, handle)
        # It holds the answers, so while tables play it is the facilitator's alone.
        if not lesson.ended:
            controlled_lesson(visit, session, handle)
        contacts = in_use(session, HelpContact)
    summary, _skipped = _sum_up(visit, lesson)
    return visit.render(
        "classroom/debrief.html",
        lesson=lesson,
        plan=setup_of(lesson),
        debrief=summary,
        contacts=contacts,
        in_control=lesson.key in keys_on_device(visit),
    )


@router.get("/lektion/{handle}/samtal.xlsx")
def export_debrief(visit: Visit, handle: str) -> Response:
    from app.classroom.debrief_sheet import as_workbook  # its openpyxl takes 9 MB

    with visit.database.read() as session:
        lesson = controlled_lesson(visit, session, handle)
    name = f"beastander-{lesson.created_at:%Y-%m-%d}.xlsx"
    return Response(
        as_workbook(*_sum_up(visit, lesson)),
        media_type=FORMATS["xlsx"].media_type,
        headers={"Content-Disposition": f'attachment; filename="{name}"'},
    )


def _sum_up(visit: PageVisit, lesson: Lesson) -> tuple[Debrief, int]:
    """With how many scenarios were skipped, which only the facilitator may see."""
    tables = [at.games for at in tables_at_play(visit.database, lesson) if not at.table.removed]
    matches = [game.state for games in tables for game in games]
    texts = read_revisions(visit.database, (d.revision for match in matches for d in match.draws))
    return sum_up(tables, texts), sum(len(match.skipped) for match in matches)
