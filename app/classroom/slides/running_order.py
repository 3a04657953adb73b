"""A lesson's slides in order. The projector shows them, and the overview turns them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import cycle
from typing import Literal

from app.classroom.slides.debrief import Debrief
from app.i18n import _
from app.library.plans.plan import Plan, Slide
from app.library.scenario import ScenarioText
from app.rules import Strategy

TABLES = "tables"  # the id of the slide that follows the tables
DEBRIEF = "start"  # the id of the debrief's first slide

Part = Literal["opening", "play", "debrief", "closing"]
ScenarioKind = Literal["scenario", "types", "answer"]
DebriefKind = Literal["debrief", "ways", "talking_point", "types_met"]
Kind = Literal["plan", "question", "tables", "help"] | ScenarioKind | DebriefKind


@dataclass(frozen=True)
class LessonSlide:
    id: str  # stable when scenarios are added or removed
    part: Part
    kind: Kind
    step: int | None  # among the plan's
    heading: str = ""
    content: Slide | None = None
    revision: int = 0
    scenario: ScenarioText | None = None
    beats: int = 1  # how many presses it takes to leave it
    way: str = ""  # that the class tries, unless another is chosen


def running_order(
    plan: Plan, scenarios: Mapping[int, ScenarioText] | None, debrief: Debrief | None = None
) -> list[LessonSlide]:
    """A lesson's slides, ending with the help contacts. `scenarios` is None when tables play."""
    count, before = len(plan.steps), len(plan.before_play)
    play = before if before < count else None
    after = range(before + 1, count)
    talk = next((number for number in after if plan.steps[number].kind == "questions"), play)
    last = after[-1] if after and plan.steps[-1].kind == "closing" else None
    return [
        *_from_plan(plan, range(before), "opening"),
        *(
            [LessonSlide(TABLES, "play", "tables", play, _("Borden spelar"))]
            if scenarios is None
            else _from_scenarios(scenarios, play)
        ),
        *(_from_debrief(debrief, talk) if debrief else ()),
        *_from_plan(plan, after, "closing", last),
        LessonSlide("someone-to-talk-to", "closing", "help", last, _("Vill du prata med någon?")),
    ]


def _from_plan(
    plan: Plan, numbers: Sequence[int], part: Part, ends_on_help: int | None = None
) -> Iterator[LessonSlide]:
    """A step with nothing to show gets its title, so that its script has a slide to go with."""
    for place, number in enumerate(numbers, start=1):
        step, name = plan.steps[number], f"{part}-{place}"
        questions = plan.questions if step.kind == "questions" else ()
        bare = not (step.slides or questions or number == ends_on_help)
        for index, slide in enumerate([Slide(heading=step.title)] if bare else step.slides, 1):
            yield LessonSlide(f"{name}-{index}", part, "plan", number, slide.heading, slide)
        for index, question in enumerate(questions, start=1):
            yield LessonSlide(f"{name}-question-{index}", part, "question", number, question)


def _from_scenarios(texts: Mapping[int, ScenarioText], step: int | None) -> Iterator[LessonSlide]:
    """The ways take turns, so that a class with only a clicker tries all four."""
    for (revision, text), way in zip(texts.items(), cycle(Strategy)):
        slides: tuple[tuple[Kind, str, int], ...] = (
            ("scenario", "", 3),  # read and choose; say it; "Och sedan?"
            ("types", _("Vilka typer av våld såg ni?"), 2),  # a show of hands; the answer
            ("answer", _("Så kan man ingripa"), 1),
        )
        for kind, heading, beats in slides:
            name = f"{kind}-{revision}"
            yield LessonSlide(name, "play", kind, step, heading, None, revision, text, beats, way)


def _from_debrief(debrief: Debrief, step: int | None) -> Iterator[LessonSlide]:
    yield LessonSlide(DEBRIEF, "debrief", "debrief", step, _("Vad mötte vi?"))
    if debrief.ways.may_be_projected:
        yield LessonSlide("ways", "debrief", "ways", step, _("Så ingrep vi"))
    for number, point in enumerate(debrief.talking_points, start=1):
        yield LessonSlide(
            f"scenario-{number}",
            "debrief",
            "talking_point",
            step,
            revision=point.revision,
            scenario=point.scenario,
        )
    if debrief.projected_types:
        yield LessonSlide("types", "debrief", "types_met", step, _("Vilket våld såg vi?"))
