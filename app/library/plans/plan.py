"""What a lesson plan says, wherever it is kept: in a revision, a file or a form."""

from itertools import takewhile
from typing import Literal

from pydantic import BaseModel

StepKind = Literal["talk", "practice", "play", "questions", "closing"]
Ages = tuple[int | None, int | None]


class Slide(BaseModel, extra="forbid", frozen=True):
    heading: str
    points: tuple[str, ...] = ()
    picture: str = "talk"
    shows: Literal["strategies", "types"] | None = None


class Step(BaseModel, extra="forbid", frozen=True):
    kind: StepKind = "talk"
    minutes: int
    title: str
    say: str = ""  # word for word
    do: str = ""
    topics: tuple[str, ...] = ()  # leaving one of them out leaves the step out
    slides: tuple[Slide, ...] = ()


class Plan(BaseModel, extra="forbid", frozen=True):
    """Stored as JSON, so a new field needs a default. docs/lesson-plans.md describes each."""

    language: str = "sv"
    title: str
    picture: str = "talk"
    goal: str = ""
    min_age: int | None = None
    max_age: int | None = None
    topics: tuple[str, ...] = ()  # that it is about
    sensitive: str = ""  # how to prepare; without it, a site's plan deals nothing sensitive
    substitute: bool = True
    model_written: bool = False
    curriculum: str = ""
    prepare: tuple[str, ...] = ()
    at_home: tuple[str, ...] = ()
    questions: tuple[str, ...] = ()
    steps: tuple[Step, ...]

    # Which scenarios: a list of names, such as "skolan/kojan", or a set's slug.
    scenarios: tuple[str, ...] = ()
    scenario_set: str = ""
    set_topics: tuple[str, ...] = ()  # only the set's scenarios with one of these; empty for all
    fill_from: tuple[str, ...] = ()  # slugs of the sets that fill up a list that runs short
    own: tuple[int, ...] = ()  # ids of the own scenarios of the class that keeps the plan

    @property
    def minutes(self) -> int:
        return sum(step.minutes for step in self.steps)

    @property
    def ages(self) -> Ages:
        return self.min_age, self.max_age

    @property
    def all_topics(self) -> set[str]:
        """Its own, and those of its steps."""
        return {*self.topics, *(topic for step in self.steps for topic in step.topics)}

    @property
    def before_play(self) -> tuple[Step, ...]:
        return tuple(takewhile(lambda step: step.kind != "play", self.steps))
