"""What the form that starts a lesson holds, and the lesson that it asks for."""

from collections.abc import Iterator
from typing import Literal

from pydantic import BaseModel, Field

from app import rules
from app.classroom.lessons.setup import LessonSetup
from app.classroom.lessons.storage import MAX_MINUTES
from app.classroom.limits import name_fault
from app.db import Database
from app.db.tables.library import ScenarioSet, ViolenceType
from app.i18n import _
from app.library.chosen import ScenarioIds, chosen_by_id
from app.library.deck_choice import DeckForm, choose_deck
from app.library.faults import faults
from app.library.plans.plan import Plan
from app.library.plans.site_plans import SitePlan
from app.library.scenario import ScenarioText
from app.library.topics import Sensitivity, read_topics
from app.web.forms import Line, Paragraphs

MAX_OWN = 10


class LessonSource(BaseModel):
    """What another page can hand to the form."""

    klass: Line = ""  # the class's handle
    plan: Line = ""  # a lesson plan's slug
    scenario: ScenarioIds = []


class LessonForm(DeckForm, LessonSource):
    name: Line = ""
    way: rules.WayToPlay | Literal["any", "projector"] = "any"
    easier: bool = False
    harder: bool = False
    same_order: bool = True
    minutes: Line = ""
    after: Line = ""  # the handle of the previous lesson, whose class this one joins
    trial: bool = False
    own_title: list[Line] = Field(default=[], max_length=MAX_OWN)
    own_text: list[Paragraphs] = Field(default=[], max_length=MAX_OWN)
    own_question: list[Line] = Field(default=[], max_length=MAX_OWN)
    own_types: list[Line] = Field(default=[], max_length=MAX_OWN * 50)  # "3:verbal"

    @property
    def way_for_all(self) -> rules.WayToPlay | None:
        return self.way if isinstance(self.way, rules.WayToPlay) else None

    def own(self, types: list[ViolenceType]) -> dict[int, ScenarioText]:
        """The facilitator's scenarios with anything filled in, by their number on the page."""
        titles, texts, questions = (
            dict(enumerate(typed, 1))
            for typed in (self.own_title, self.own_text, self.own_question)
        )
        typed = {
            number: ScenarioText(
                title=titles.get(number, ""),
                text=texts.get(number, ""),
                question=questions.get(number, ""),
                required=tuple(t.key for t in types if f"{number}:{t.key}" in self.own_types),
            )
            for number in range(1, MAX_OWN + 1)
        }
        blank = ScenarioText(text="", required=())
        return {number: own for number, own in typed.items() if own != blank}

    def faults(
        self, types: list[ViolenceType], sensitivity: Sensitivity
    ) -> Iterator[tuple[str, str]]:
        """Each as the id of a field, and a message."""
        for number, scenario in self.own(types).items():
            messages = [fault.message for fault in faults(scenario, [kind.key for kind in types])]
            if not self.sensitive and sensitivity.of(scenario):
                messages.append(
                    _("Det är känsligt. Kryssa i ”Ta med känsliga ämnen” för att spela det.")
                )
            if messages:
                values = {"number": number, "fault": " ".join(messages)}
                yield f"own-text-{number}", _("Eget scenario %(number)s: %(fault)s") % values
        if self.minutes not in ("", *map(str, range(1, MAX_MINUTES + 1))):
            text = _("Skriv längden som ett antal minuter, högst %(limit)s, eller lämna den tom.")
            yield "minutes", text % {"limit": MAX_MINUTES}
        if fault := name_fault(self.name):
            yield "name", fault

    def setup(self, database: Database, plan: SitePlan | None, seed: int) -> LessonSetup:
        """Raises NothingToDealError if the set or the list is gone."""
        with database.read() as session:
            left_out = read_topics(session).known(self.left_out)
        return LessonSetup.model_validate(
            self.model_dump(include={"sensitive", "same_order", "easier", "harder"})
            | self._scenarios(database, plan)
            | {"way": self.way_for_all, "minutes": self.minutes or None, "seed": seed}
            | {"left_out": [topic.key for topic in left_out]}
        )

    def _scenarios(self, database: Database, plan: SitePlan | None) -> dict[str, object]:
        if plan:
            return _about(plan.plan, plan.plan.title) | {"slug": plan.slug}
        if self.scenario:
            chosen = chosen_by_id(database, self.scenario).unless_empty()
            sensitive = [card.scenario_id for card in chosen.cards if card.sensitive]
            ids = {"scenario_ids": chosen.ids, "sensitive_ids": sensitive}
            youngest = min(chosen.sets.values(), key=lambda details: details.min_age or 0)
            return _about(youngest, "") | {"language": chosen.language} | ids
        details = choose_deck(database, self)[1].details
        return _about(details, details.name) | {"set_id": details.id}


def _about(source: Plan | ScenarioSet, title: str) -> dict[str, object]:
    return {"title": title, "language": source.language, "ages": (source.min_age, source.max_age)}
