"""The editor's form. A step's and a slide's fields repeat, in the order of the page."""

from functools import cache
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BaseModel, Field, model_validator

from app.library.plans.plan import Plan, Slide, Step, StepKind
from app.library.topics import split_topics
from app.paths import STATIC
from app.settings import LANGUAGES
from app.text import tidy_line
from app.web.forms import Line, Number, Paragraphs

_SHOWS: dict[str, Literal["strategies", "types"]] = {"strategies": "strategies", "types": "types"}


@cache
def pictures() -> frozenset[str]:
    art = STATIC / "art"
    return frozenset(
        path.relative_to(art).with_suffix("").as_posix() for path in art.rglob("*.svg")
    )


def _ours(picture: str) -> str:
    return picture if picture in pictures() or picture in _SHOWS else "talk"


def _whole_number(typed: str) -> int:
    """The number, or 0 for anything else, which the checks then report as an error."""
    return int(typed) if typed.isdecimal() and len(typed) <= 4 else 0


def _lines(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(tidy_line, text.split("\n"))))


_Picture = Annotated[str, AfterValidator(_ours)]


class PlanForm(BaseModel):
    """It has no limits of its own: what is too long comes back to be shortened."""

    based_on: str = ""  # checksums of the plan that the page showed
    action: Line = "save"  # a word, and what it is done to: "remove-step 2"

    title: Line = ""
    goal: Line = ""
    length: Line = ""
    shown_length: Line = ""
    language: Line = ""
    min_age: Line = ""
    max_age: Line = ""
    topics: Line = ""
    sensitive: Paragraphs = ""
    substitute: bool = False
    curriculum: Paragraphs = ""
    prepare: Paragraphs = ""
    at_home: Paragraphs = ""
    questions: Paragraphs = ""

    scenario: list[Line] = Field(default=[])
    own: list[Number] = Field(default=[])
    scenario_set: Line = ""
    set_topics: Line = ""
    fill_from: list[Line] = Field(default=[])

    step_kind: list[StepKind]
    step_title: list[Line]
    step_minutes: list[Line]
    step_say: list[Paragraphs]
    step_do: list[Paragraphs]
    step_topics: list[Line]
    slide_step: list[Number] = Field(default=[])
    slide_heading: list[Line] = Field(default=[])
    slide_points: list[Paragraphs] = Field(default=[])
    slide_picture: list[_Picture] = Field(default=[])

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        for part in ("step_", "slide_"):
            if len({len(values) for name, values in self if name.startswith(part)}) > 1:
                raise ValueError("each step and slide has every field")
        if self.step_kind.count("play") != 1:
            raise ValueError("a plan has one step of play")
        return self

    def typed_over(self, plan: Plan) -> Plan:
        """`plan` with the form's fields put in. What the form has no field for is kept."""
        # The boxes come in the library's order, which is not the order to fill up in.
        fill_from = (*(slug for slug in plan.fill_from if slug in self.fill_from), *self.fill_from)
        return plan.model_copy(
            update={
                "title": self.title,
                "goal": self.goal,
                "language": self.language if self.language in LANGUAGES else plan.language,
                "min_age": _whole_number(self.min_age) if self.min_age else None,
                "max_age": _whole_number(self.max_age) if self.max_age else None,
                "topics": split_topics(self.topics),
                "sensitive": self.sensitive,
                "substitute": self.substitute,
                "curriculum": self.curriculum,
                "prepare": _lines(self.prepare),
                "at_home": _lines(self.at_home),
                "questions": _lines(self.questions),
                "scenarios": tuple(dict.fromkeys(self.scenario)),
                "own": tuple(dict.fromkeys(self.own)),
                "scenario_set": self.scenario_set,
                "set_topics": split_topics(self.set_topics),
                "fill_from": tuple(dict.fromkeys(fill_from)),
                "steps": self._steps(),
            }
        )

    def _steps(self) -> tuple[Step, ...]:
        minutes = [_whole_number(typed) for typed in self.step_minutes]
        if self.length != self.shown_length:  # play takes up the difference
            play = self.step_kind.index("play")
            minutes[play] = max(minutes[play] + _whole_number(self.length) - sum(minutes), 0)
        return tuple(
            Step(
                kind=kind,
                minutes=minutes[place],
                title=self.step_title[place],
                say=self.step_say[place],
                do=self.step_do[place],
                topics=split_topics(self.step_topics[place]),
                slides=self._slides(place),
            )
            for place, kind in enumerate(self.step_kind)
        )

    def _slides(self, step: int) -> tuple[Slide, ...]:
        fields = self.slide_step, self.slide_heading, self.slide_points, self.slide_picture
        return tuple(
            Slide(
                heading=heading,
                points=_lines(points),
                picture="talk" if picture in _SHOWS else picture,
                shows=_SHOWS.get(picture),
            )
            for place, heading, points, picture in zip(*fields, strict=True)
            if place == step
        )
