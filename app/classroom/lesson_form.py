"""/lektion: starting a lesson, with any scenarios of the facilitator's own."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Annotated

from fastapi import APIRouter, Form, Response
from pydantic import BaseModel, Field
from sqlmodel import Session

from app.classroom.keys import (
    controlled_lesson,
    hand_over_control,
    lessons_on_device,
)
from app.classroom.lessons import LessonSetup, create_lesson, setup_of, tables_at_play
from app.db.tables.library import ViolenceType
from app.i18n import _
from app.library.deck_choice import DeckForm, NothingToDealError, empty_deck
from app.library.faults import faults
from app.library.lists import in_use
from app.library.playable_sets import playable_sets, scenario_ids
from app.library.revisions import add_loose_revision
from app.library.scenario import ScenarioText
from app.matches.starting import Past, deal
from app.web.forms import Line, Paragraphs
from app.web.problems import ProblemError
from app.web.quota import STARTS_IN_A_LESSON
from app.web.visit import PageVisit, Visit

MAX_OWN = 10


class OwnScenariosForm(BaseModel):
    own_text: list[Paragraphs] = Field(default=[], max_length=MAX_OWN)
    own_question: list[Line] = Field(default=[], max_length=MAX_OWN)
    own_types: list[Line] = Field(default=[], max_length=MAX_OWN * 50)  # "3:verbal"

    def own(self, types: list[ViolenceType]) -> dict[int, ScenarioText]:
        """Those with anything filled in, by their number on the page."""
        texts, questions = dict(enumerate(self.own_text, 1)), dict(enumerate(self.own_question, 1))
        typed = {
            number: ScenarioText(
                text=texts.get(number, ""),
                question=questions.get(number, ""),
                required=tuple(t.key for t in types if f"{number}:{t.key}" in self.own_types),
            )
            for number in range(1, MAX_OWN + 1)
        }
        return {n: own for n, own in typed.items() if own.text or own.question or own.required}


def own_faults(
    own: dict[int, ScenarioText], types: list[ViolenceType], *, sensitive_allowed: bool
) -> Iterator[tuple[str, str]]:
    """Each as the id of the scenario's text field, and a message."""
    for number, scenario in own.items():
        messages = [fault.message for fault in faults(scenario, [kind.key for kind in types])]
        if not sensitive_allowed and scenario.is_sensitive([t.key for t in types if t.sensitive]):
            messages.append(
                _("Det är känsligt. Kryssa i ”Ta med känsliga ämnen” för att spela det.")
            )
        if messages:
            message = _("Eget scenario %(number)s: %(fault)s")
            yield f"own-text-{number}", message % {"number": number, "fault": " ".join(messages)}


router = APIRouter()

MAX_MINUTES = 240
MAX_REMEMBERED = 1000  # scenarios that a class has met


class LessonForm(DeckForm, OwnScenariosForm):
    easier: bool = False
    harder: bool = False
    same_order: bool = True
    minutes: Line = ""
    after: Line = ""  # the handle of this class's previous lesson


@router.get("/lektion")
def lesson_form(visit: Visit) -> Response:
    return _show_form(visit, LessonForm())


@router.get("/lektion/{handle}/nasta")
def next_lesson(visit: Visit, handle: str) -> Response:
    with visit.database.read() as session:
        plan = setup_of(controlled_lesson(visit, session, handle))
    earlier = asdict(plan) | asdict(plan.choice) | {"minutes": str(plan.minutes or "")}
    return _show_form(visit, LessonForm.model_validate(earlier | {"after": handle}))


@router.post("/lektion")
def start_lesson(visit: Visit, form: Annotated[LessonForm, Form()]) -> Response:
    with visit.database.read() as session:
        types = in_use(session, ViolenceType)
    own = form.own(types)
    errors = dict(own_faults(own, types, sensitive_allowed=form.sensitive))
    if form.minutes not in ("", *map(str, range(1, MAX_MINUTES + 1))):
        message = _("Skriv längden som ett antal minuter, högst %(limit)s, eller lämna den tom.")
        errors["minutes"] = message % {"limit": MAX_MINUTES}
    if errors:
        return _show_form(visit, form, errors)
    met = _met_by_the_class(visit, form.after)
    try:
        with visit.database.write() as session:
            visit.quota.admit(session, visit.client_address, visit.now, STARTS_IN_A_LESSON)
            plan = _plan(visit, session, form, list(own.values()), met)
            lesson = create_lesson(session, plan, visit.now)
    except NothingToDealError as error:
        return _show_form(visit, form, {"deck-count": str(error)})
    except ProblemError as no_room:  # on the form, which may hold scenarios of their own
        errors = {"deck-count": f"{no_room.heading}. {no_room.advice}"}
        return _show_form(visit, form, errors, no_room.status)
    return hand_over_control(visit, lesson)


def _met_by_the_class(visit: PageVisit, handle: str) -> tuple[int, ...]:
    with visit.database.read() as session:
        earlier = next((e for e in lessons_on_device(visit, session) if e.handle == handle), None)
    if earlier is None:
        return ()
    tables = [at for at in tables_at_play(visit.database, earlier) if not at.table.removed]
    drawn = {draw.revision for at in tables for game in at.games for draw in game.state.draws}
    return (*setup_of(earlier).met_before, *drawn)


def _plan(
    visit: PageVisit,
    session: Session,
    form: LessonForm,
    own: list[ScenarioText],
    met: tuple[int, ...],
) -> LessonSetup:
    choice, chosen = form.choose(playable_sets(session, form.set_id))
    cards = chosen.in_play(sensitive=choice.sensitive, left_out=choice.left_out)
    deck = deal(session, cards, Past(met), visit.random)
    if not deck and not own:
        raise empty_deck()
    met_scenarios = scenario_ids(session, met)
    met_now = {card.revision_id for card in cards if card.scenario_id in met_scenarios}
    return LessonSetup(
        choice,
        chosen.details.name,
        chosen.details.language,
        own=tuple(add_loose_revision(session, text, visit.now) for text in own),
        unmet=tuple(revision for revision in deck if revision not in met_now),
        met=tuple(revision for revision in deck if revision in met_now),
        easier=form.easier,
        harder=form.harder,
        same_order=form.same_order,
        minutes=int(form.minutes) if form.minutes else None,
        met_before=tuple(dict.fromkeys(met))[-MAX_REMEMBERED:],
    )


def _show_form(
    visit: PageVisit, form: LessonForm, errors: dict[str, str] | None = None, status: int = 422
) -> Response:
    with visit.database.read() as session:
        picker = form.picker(playable_sets(session))
        types = in_use(session, ViolenceType)
        earlier = [(lesson, setup_of(lesson)) for lesson in lessons_on_device(visit, session)]
    return visit.render(
        "classroom/lesson_form.html",
        status=status if errors else 200,
        form=form,
        errors=errors or {},
        picker=picker,
        types=types,
        own=form.own(types),
        max_own=MAX_OWN,
        earlier=earlier,
    )
