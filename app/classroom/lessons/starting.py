"""Starting a lesson: on a set, on chosen scenarios or from a plan, with or without a class."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from pydantic import BaseModel, Field
from sqlalchemy import func
from sqlmodel import Session, col, select

from app import rules
from app.classroom.classes.storage import (
    MAX_LESSONS,
    all_of,
    lessons_with_records,
    past_of,
    past_of_class,
    save_settings,
    settings_of,
    unmet_first,
    write_class,
)
from app.classroom.keys import lessons_on_device, owned_class
from app.classroom.lessons.codes import give_lesson_code
from app.classroom.lessons.plan_pages import find_plan
from app.classroom.lessons.storage import LessonSetup, name_fault, stored
from app.db.tables.classroom import Lesson, SchoolClass
from app.db.tables.library import ViolenceType
from app.i18n import _
from app.library.chosen import ChosenScenarios, ScenarioIds, chosen_by_id
from app.library.deck_choice import DeckForm, choose_deck, empty_deck
from app.library.faults import faults
from app.library.revisions import add_loose_revision
from app.library.scenario import ScenarioText
from app.matches.starting import Past, deal
from app.movelog import new_token
from app.web.forms import Line, Paragraphs
from app.web.problems import ProblemError
from app.web.quota import STARTS_IN_A_LESSON
from app.web.visit import PageVisit

MAX_OWN = 10
MAX_MINUTES = 240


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
    after: Line = ""  # the handle of the previous lesson, for those without a class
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

    def faults(self, types: list[ViolenceType]) -> Iterator[tuple[str, str]]:
        """Each as the id of a field, and a message."""
        for number, scenario in self.own(types).items():
            messages = [fault.message for fault in faults(scenario, [kind.key for kind in types])]
            if not self.sensitive and scenario.is_sensitive([t.key for t in types if t.sensitive]):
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


def class_in(visit: PageVisit, session: Session, source: LessonSource) -> SchoolClass | None:
    return owned_class(visit, session, source.klass) if source.klass else None


def set_up_lesson(
    visit: PageVisit, form: LessonForm, school_class: SchoolClass | None, *, has_own: bool
) -> LessonSetup:
    usual = settings_of(school_class)
    linked = _past_of_previous(visit, form.after)
    past = past_of_class(visit.database, school_class.id) if school_class else linked
    if form.plan or form.scenario:
        left_out = all_of(usual.left_out, form.left_out)
        chosen = chosen_in(visit, form, left_out)
        choice, language = chosen.choice(left_out), chosen.language
        name = find_plan(form.plan).title if form.plan else ""
        deck = [card.revision_id for card in chosen.cards]
        if not form.plan:
            past = Past(skipped=past.skipped)  # the facilitator has put them in order
    else:
        choice, offered = choose_deck(visit.database, form)
        choice = replace(choice, left_out=all_of(usual.left_out, choice.left_out))
        name, language = offered.details.name, offered.details.language
        cards = offered.in_play(sensitive=choice.sensitive, left_out=choice.left_out)
        with visit.database.read() as session:
            deck = deal(session, cards, Past(past.met + past.skipped), visit.random)
    if not deck and not has_own:
        raise empty_deck()
    setup = LessonSetup(
        choice,
        name,
        language,
        own=(),
        unmet=tuple(deck),
        met=(),
        easier=form.easier,
        harder=form.harder,
        same_order=form.same_order,
        minutes=int(form.minutes) if form.minutes else None,
        way=usual.way if form.way == "projector" else form.way_for_all,
        lesson_plan=form.plan,
        languages=usual.languages,
        met_before=linked.met,
        skipped_before=linked.skipped,
    )
    with visit.database.read() as session:
        return unmet_first(session, setup, past)


def chosen_in(visit: PageVisit, source: LessonSource, left_out: tuple[str, ...]) -> ChosenScenarios:
    if source.plan:
        return find_plan(source.plan).chosen(visit.database, left_out)
    return chosen_by_id(visit.database, source.scenario).in_play(sensitive=True, left_out=left_out)


def _past_of_previous(visit: PageVisit, handle: str) -> Past:
    if not handle:
        return Past()
    with visit.database.read() as session:
        ids = [held.id for held in lessons_on_device(visit, session) if held.handle == handle]
    return past_of(lessons_with_records(visit.database, col(Lesson.id).in_(ids)))


def store_lesson(
    visit: PageVisit, form: LessonForm, setup: LessonSetup, own: list[ScenarioText]
) -> Lesson:
    with write_class(visit, form.klass) if form.klass else visit.database.write_keyed() as session:
        if school_class := class_in(visit, session, form):
            check_room_in(session, school_class)
            usual = settings_of(school_class)
            latest = {"way": setup.way, "easier": setup.easier, "harder": setup.harder}
            left_out = {"left_out": all_of(usual.left_out, setup.choice.left_out)}
            save_settings(visit, session, school_class, usual.model_copy(update=latest | left_out))
        revisions = tuple(add_loose_revision(session, text, visit.now) for text in own)
        lesson = Lesson(
            handle=new_token(),
            key=new_token(),
            code=None,
            code_expires_at=visit.now,
            plan=stored(replace(setup, own=revisions)),
            created_at=visit.now,
            class_id=school_class.id if school_class else None,
            name=form.name,
            projector_only=form.way == "projector",
        )
        give_lesson_code(visit, session, lesson)
        session.add(lesson)
        session.flush()
        visit.quota.admit(session, visit.client_address, visit.now, STARTS_IN_A_LESSON)
    return lesson


def check_room_in(session: Session, school_class: SchoolClass) -> None:
    lessons = select(func.count()).where(Lesson.class_id == school_class.id)
    if session.exec(lessons).one() >= MAX_LESSONS:
        advice = _(
            "En klass kan ha högst %(limit)s lektioner. Radera någon, eller skapa en ny klass."
        )
        raise ProblemError(409, _("Klassen är full"), advice % {"limit": MAX_LESSONS})
