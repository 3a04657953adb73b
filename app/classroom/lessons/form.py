"""What the form that starts a lesson holds, and the lesson that it asks for."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Literal

from pydantic import BaseModel

from app import rules
from app.classroom.classes.own_scenarios import OwnScenario
from app.classroom.lessons.plan_choice import ChosenPlan
from app.classroom.lessons.setup import LessonSetup
from app.classroom.lessons.storage import MAX_MINUTES
from app.classroom.limits import name_fault
from app.db import Database
from app.db.tables.library import ScenarioSet
from app.i18n import _
from app.library.chosen import ScenarioIds, chosen_by_id
from app.library.deck_choice import DeckForm, choose_deck
from app.library.plans.plan import Plan
from app.library.topics import read_topics
from app.web.forms import Line


class LessonSource(BaseModel):
    """What another page can hand to the form."""

    klass: Line = ""  # the class's handle
    plan: Line = ""  # a plan's slug, or the handle of a teacher's own
    scenario: ScenarioIds = []
    own: ScenarioIds = []  # the class's own scenarios


class LessonForm(DeckForm, LessonSource):
    name: Line = ""
    way: rules.WayToPlay | Literal["any", "projector"] = "any"
    easier: bool = False
    harder: bool = False
    same_order: bool = True
    minutes: Line = ""
    after: Line = ""  # the handle of the previous lesson, whose class this one joins
    trial: bool = False

    @property
    def way_for_all(self) -> rules.WayToPlay | None:
        return self.way if isinstance(self.way, rules.WayToPlay) else None

    def faults(self) -> Iterator[tuple[str, str]]:
        """Each as the id of a field, and a message."""
        if self.minutes not in ("", *map(str, range(1, MAX_MINUTES + 1))):
            text = _("Skriv längden som ett antal minuter, högst %(limit)s, eller lämna den tom.")
            yield "minutes", text % {"limit": MAX_MINUTES}
        if fault := name_fault(self.name):
            yield "name", fault

    def setup(self, database: Database, plan: ChosenPlan | None, seed: int) -> LessonSetup:
        """Raises NothingToDealError if the set or the list is gone."""
        with database.read() as session:
            left_out = read_topics(session).known(self.left_out)
        return LessonSetup.model_validate(
            self.model_dump(include={"sensitive", "same_order", "easier", "harder"})
            | self._scenarios(database, plan)
            | {"way": self.way_for_all, "minutes": self.minutes or None, "seed": seed}
            | {"left_out": [topic.key for topic in left_out]}
        )

    def _scenarios(self, database: Database, plan: ChosenPlan | None) -> dict[str, object]:
        if plan:
            which = {"slug": plan.slug, "listed_by_teacher": plan.listed_by_teacher}
            return _about(plan.plan, plan.plan.title) | which
        if self.scenario:
            chosen = chosen_by_id(database, self.scenario).unless_empty()
            sensitive = [
                candidate.scenario_id for candidate in chosen.candidates if candidate.sensitive
            ]
            ids = {"scenario_ids": chosen.ids, "sensitive_ids": sensitive}
            youngest = min(chosen.sets.values(), key=lambda details: details.min_age or 0)
            return _about(youngest, "") | {"language": chosen.language} | ids
        details = choose_deck(database, self)[1].details
        return _about(details, details.name) | {"set_id": details.id}


def with_own_scenarios(
    setup: LessonSetup, of_class: Mapping[int, OwnScenario], ids: Iterable[int]
) -> LessonSetup:
    """Adds the class's ticked scenarios. Ticking a sensitive one allows it to be dealt."""
    own = tuple(number for number in dict.fromkeys(ids) if number in of_class)
    sensitive = (*setup.sensitive_ids, *(-number for number in own if of_class[number].sensitive))
    return setup.model_copy(update={"own": own, "sensitive_ids": sensitive})


def _about(source: Plan | ScenarioSet, title: str) -> dict[str, object]:
    return {"title": title, "language": source.language, "ages": (source.min_age, source.max_age)}
