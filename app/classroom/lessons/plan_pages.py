"""The ready-made lessons in plans/, and the pages on which a teacher reads and prints them."""

import tomllib
from collections.abc import Collection
from functools import cache
from itertools import takewhile
from pathlib import Path
from typing import Literal

from fastapi import APIRouter, Response
from pydantic import BaseModel

from app.classroom.classes.storage import settings_of
from app.classroom.keys import classes_on_device
from app.classroom.lessons.storage import LessonSetup
from app.db import Database
from app.db.tables.library import ViolenceType
from app.i18n import _
from app.library.chosen import ChosenScenarios, chosen_by_name
from app.library.lists import in_use
from app.library.revisions import read_revisions
from app.library.scenario import in_both_languages
from app.web.problems import ProblemError
from app.web.visit import Visit

router = APIRouter()

_FOLDER = Path(__file__).parent.with_name("plans")


class Slide(BaseModel, extra="forbid"):
    heading: str
    points: tuple[str, ...] = ()
    picture: str = "talk"
    shows: Literal["strategies", "types"] | None = None


class Step(BaseModel, extra="forbid"):
    kind: Literal["talk", "play", "questions", "closing"] = "talk"
    minutes: int
    title: str
    say: str  # word for word
    do: str
    topics: tuple[str, ...] = ()  # leaving one of them out leaves the step out
    slides: tuple[Slide, ...] = ()


class LessonPlan(BaseModel, extra="forbid"):
    number: int
    slug: str
    language: str = "sv"
    title: str
    picture: str
    goal: str
    prepare: tuple[str, ...]
    scenarios: tuple[str, ...]
    questions: tuple[str, ...]
    steps: tuple[Step, ...]

    @property
    def before_play(self) -> tuple[Step, ...]:
        return tuple(takewhile(lambda step: step.kind != "play", self.steps))

    @property
    def after_play(self) -> tuple[Step, ...]:
        return self.steps[len(self.before_play) + 1 :]

    def without(self, topics: Collection[str]) -> "LessonPlan":
        left_out = in_both_languages(topics)
        steps = tuple(step for step in self.steps if left_out.isdisjoint(step.topics))
        return self.model_copy(update={"steps": steps})

    def chosen(self, database: Database, left_out: Collection[str]) -> ChosenScenarios:
        """None that an admin has since removed, or made sensitive."""
        return chosen_by_name(database, self.scenarios).in_play(sensitive=False, left_out=left_out)


@cache
def all_plans() -> dict[str, LessonPlan]:
    """By slug, in order. A file is named NUMBER-SLUG.toml."""
    plans = []
    for path in _FOLDER.glob("*.toml"):
        number, _dash, slug = path.stem.partition("-")
        fields = tomllib.loads(path.read_text("utf-8")) | {"number": number, "slug": slug}
        plans.append(LessonPlan.model_validate(fields))
    return {plan.slug: plan for plan in sorted(plans, key=lambda plan: plan.number)}


def find_plan(slug: str) -> LessonPlan:
    if slug not in all_plans():
        advice = _("Adressen kan vara felskriven eller för gammal.")
        raise ProblemError(404, _("Vi hittar inte lektionsplanen"), advice)
    return all_plans()[slug]


def plan_of(setup: LessonSetup) -> LessonPlan | None:
    """The plan that a lesson follows, without the steps on topics that it leaves out."""
    plan = all_plans().get(setup.lesson_plan)
    return plan.without(setup.choice.left_out) if plan else None


@router.get("/lektionsplaner")
def lesson_plans(visit: Visit) -> Response:
    return visit.render("classroom/lessons/plans.html", plans=all_plans().values())


@router.get("/lektionsplaner/{slug}")
def lesson_plan(visit: Visit, slug: str, klass: str | None = None) -> Response:
    """`klass` is a class's handle. Without it, the plan is for the class that was used last."""
    plan = find_plan(slug)
    with visit.database.read() as session:
        classes, types = classes_on_device(visit, session), in_use(session, ViolenceType)
    meant = (known for known in classes if klass in (None, known.handle))
    school_class = max(meant, key=lambda known: known.used_at, default=None)
    left_out = settings_of(school_class).left_out
    revisions = [card.revision_id for card in plan.chosen(visit.database, left_out).cards]
    return visit.render(
        "classroom/lessons/plan.html",
        plan=plan.without(left_out),
        scenarios=read_revisions(visit.database, revisions).values(),
        types=types,
        classes=classes,
        school_class=school_class,
        left_out=left_out,
    )
