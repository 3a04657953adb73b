"""/klass: a class through the term, with its lessons, its settings and its summary."""

from collections import Counter
from dataclasses import dataclass
from datetime import timedelta
from typing import Annotated, Literal

from fastapi import APIRouter, Form, Response
from pydantic import BaseModel, Field
from sqlmodel import Session, col, select

from app import rules
from app.classroom.classes.storage import (
    ClassSettings,
    all_of,
    delete_class,
    lessons_to_change,
    lessons_with_records,
    save_settings,
    settings_of,
    write_class,
)
from app.classroom.keys import (
    CLASSES_COOKIE,
    classes_on_device,
    find_class,
    key_from,
    lessons_on_device,
    no_such_class,
    owned_class,
    owned_lesson,
    remember_key,
)
from app.classroom.lessons.codes import invitation
from app.classroom.lessons.form_page import PlanStart, Start, start_plan
from app.classroom.lessons.plan_pages import all_plans
from app.classroom.lessons.starting import check_room_in
from app.classroom.lessons.storage import MAX_NAME, label_of, lesson_lock, name_fault, setup_of
from app.db.tables.classroom import Lesson, SchoolClass
from app.db.tables.library import ViolenceType
from app.i18n import SWEDISH, _, current_language, language_of
from app.library.lists import all_entries
from app.library.playable_sets import offered_sets
from app.library.revisions import read_revisions
from app.library.translations import translation_languages
from app.movelog import is_token, new_token
from app.web.forms import Line
from app.web.visit import PageVisit, Visit

router = APIRouter()

_NOTE_USE_AFTER = timedelta(hours=12)  # so that looking at the page is seldom a write


class SettingsForm(BaseModel):
    """One form with the start buttons, so that no lesson starts without a ticked topic."""

    start: Start | None = None
    plan: Line = ""
    left_out: list[Line] = Field(default=[], max_length=500)
    was_left_out: list[Line] = Field(default=[], max_length=500)  # when the page was opened
    way: rules.WayToPlay | Literal["any"] = "any"
    easier: bool = False
    harder: bool = False
    languages: list[Line] = Field(default=[], max_length=50)

    def settings(self, stored: ClassSettings) -> ClassSettings:
        """A topic that was left out from another device meanwhile stays out."""
        way = None if self.way == "any" else self.way
        left_out = all_of(
            map(str.casefold, self.left_out), set(stored.left_out) - {*self.was_left_out}
        )
        return ClassSettings.model_validate(self.model_dump() | {"way": way, "left_out": left_out})


@router.get("/klass")
def class_form(visit: Visit) -> Response:
    return _show_form(visit)


@router.post("/klass")
def create_class(visit: Visit, name: Annotated[Line, Form()] = "") -> Response:
    if fault := _name_fault(name):
        return _show_form(visit, name, fault)
    school_class = SchoolClass(handle=new_token(), key=new_token(), name=name, used_at=visit.now)
    with visit.database.write_keyed() as session:
        session.add(school_class)
        visit.quota.admit(session, visit.client_address, visit.now)
    response = visit.redirect("class_page", handle=school_class.handle)
    return remember_key(visit, response, CLASSES_COOKIE, school_class.key)


def _name_fault(name: str) -> str | None:
    return name_fault(name) if name else _("Skriv vad klassen heter, till exempel 5A.")


def _show_form(visit: PageVisit, name: str = "", fault: str | None = None) -> Response:
    with visit.database.read() as session:
        classes = classes_on_device(visit, session)
    return visit.render(
        "classroom/classes/class_form.html",
        422 if fault else 200,
        name=name,
        fault=fault,
        classes=classes,
        max_name=MAX_NAME,
    )


@router.get("/klass/{handle}")
def class_page(visit: Visit, handle: str) -> Response:
    return _show(visit, handle)


@router.get("/larare/{key}")
def open_class_link(visit: Visit, key: str) -> Response:
    """It answers with the page itself, as a lesson's private link does."""
    with visit.database.read() as session:
        query = select(SchoolClass.handle).where(SchoolClass.key == key)
        handle = is_token(key) and session.exec(query).first()
    if not handle:
        raise no_such_class()
    return remember_key(visit, _show(visit, handle), CLASSES_COOKIE, key)


@router.post("/klass/{handle}")
def change_class(visit: Visit, handle: str, form: Annotated[SettingsForm, Form()]) -> Response:
    with write_class(visit, handle) as session:
        school_class = owned_class(visit, session, handle)
        save_settings(visit, session, school_class, form.settings(settings_of(school_class)))
    if form.start:
        return start_plan(visit, PlanStart(klass=handle, plan=form.plan, start=form.start))
    return visit.redirect("class_page", handle=handle)


@router.post("/klass/{handle}/namn")
def rename_class(visit: Visit, handle: str, name: Annotated[Line, Form()] = "") -> Response:
    if fault := _name_fault(name):
        return _show(visit, handle, {"name": fault}, name=name)
    with write_class(visit, handle) as session:
        owned_class(visit, session, handle).name = name
    return visit.redirect("class_page", handle=handle)


@router.post("/klass/{handle}/lagg-till")
def add_lesson(
    visit: Visit,
    handle: str,
    lesson: Annotated[Line, Form()] = "",
    link: Annotated[Line, Form()] = "",
) -> Response:
    """Either `lesson`, the handle of one that the device holds, or its private `link`."""
    with write_class(visit, handle) as session:
        school_class = owned_class(visit, session, handle)
        added = owned_lesson(visit, session, lesson) if lesson else _lesson_at(session, link)
        if added and added.class_id != school_class.id:
            check_room_in(session, school_class)
            visit.database.lock(session, lesson_lock(added.handle))
            added.class_id = school_class.id
            usual = settings_of(school_class)
            left_out = all_of(usual.left_out, setup_of(added).choice.left_out)
            save_settings(
                visit, session, school_class, usual.model_copy(update={"left_out": left_out})
            )
    if added is None:
        fault = _(
            "Vi hittar ingen lektion med den länken. Kopiera den från ”Privat länk” i lektionen."
        )
        return _show(visit, handle, {"link": fault}, link=link)
    return visit.redirect("class_page", handle=handle)


def _lesson_at(session: Session, link: str) -> Lesson | None:
    key = link.rpartition("/")[2][: len(new_token())]  # without any punctuation after it
    return session.exec(select(Lesson).where(Lesson.key == key)).first()


@router.post("/klass/{handle}/ny-lank")
def replace_class_link(visit: Visit, handle: str, seed: Annotated[Line, Form()] = "") -> Response:
    """Whoever had the old link could read its lessons' links, so they are replaced too.

    The form decides the key, so that it can be sent again if the reply is lost.
    """
    key = key_from(handle, seed or new_token())
    with write_class(visit, handle) as session:
        if find_class(session, handle).key != key:
            school_class = owned_class(visit, session, handle)
            school_class.key = key
            for lesson in lessons_to_change(visit.database, session, school_class):
                lesson.key = new_token()
    return remember_key(visit, visit.redirect("class_page", handle=handle), CLASSES_COOKIE, key)


@router.get("/klass/{handle}/radera")
def confirm_deleting_class(visit: Visit, handle: str) -> Response:
    with visit.database.read() as session:
        school_class = owned_class(visit, session, handle)
    return visit.render("classroom/delete.html", handle=handle, school_class=school_class)


@router.post("/klass/{handle}/radera")
def erase_class(visit: Visit, handle: str) -> Response:
    with write_class(visit, handle) as session:
        delete_class(visit.database, session, owned_class(visit, session, handle))
    visit.database.purge_deleted()
    return visit.redirect("class_form")


def _show(
    visit: PageVisit,
    handle: str,
    errors: dict[str, str] | None = None,
    name: str | None = None,
    link: str = "",
) -> Response:
    with visit.database.read() as session:
        school_class = owned_class(visit, session, handle)
        query = select(Lesson).where(Lesson.class_id == school_class.id)
        lessons = session.exec(query.order_by(col(Lesson.id).desc())).all()
        loose = [lesson for lesson in lessons_on_device(visit, session) if not lesson.class_id]
    if school_class.used_at < visit.now - _NOTE_USE_AFTER:
        with write_class(visit, handle) as session:
            find_class(session, handle).used_at = visit.now
    usual = settings_of(school_class)
    taken = {setup_of(lesson).lesson_plan for lesson in lessons}
    plans = all_plans().values()
    emptied = {p.slug for p in plans if not p.chosen(visit.database, usual.left_out).cards}
    playable = [plan for plan in plans if plan.slug not in emptied]
    return visit.render(
        "classroom/classes/class.html",
        422 if errors else 200,
        school_class=school_class,
        usual=usual,
        name=school_class.name if name is None else name,
        link=link,
        errors=errors or {},
        topics=_topics(visit, usual),
        languages=[language_of(code) for code in translation_languages(visit.database)],
        lessons=[(lesson, label_of(visit, lesson)) for lesson in lessons],
        loose=[(lesson, label_of(visit, lesson)) for lesson in loose],
        plans=plans,
        emptied=emptied,
        taken=taken,
        held={setup_of(lesson).lesson_plan for lesson in lessons if lesson.play_began_at},
        next_plan=min(playable or plans, key=lambda plan: plan.slug in taken),
        private=invitation(visit, visit.url("open_class_link", key=school_class.key)),
        key_seed=new_token(),
        max_name=MAX_NAME,
    )


def _topics(visit: PageVisit, usual: ClassSettings) -> dict[str, str]:
    """Those of every set, each once and with its language."""
    sets = offered_sets(visit.database)
    sets.sort(key=lambda offered: offered.details.language != current_language())
    languages = {topic: each.details.language for each in reversed(sets) for topic in each.topics}
    topics = all_of(usual.left_out, *(offered.topics for offered in sets))
    return {topic: languages.get(topic, SWEDISH) for topic in topics}


@dataclass
class Term:
    """Sums over a class's lessons. A scenario counts once, however often it was met."""

    scenarios: set[str]  # their texts
    topics: Counter[tuple[str, str]]  # each with its language, as the questions are
    types: Counter[str]
    strategies: Counter[rules.Strategy | None]
    questions: Counter[tuple[str, str]]  # weighted by how many tables had them


@router.get("/klass/{handle}/sammanfattning")
def term_summary(visit: Visit, handle: str) -> Response:
    with visit.database.read() as session:
        school_class = owned_class(visit, session, handle)
        types = all_entries(session, ViolenceType)
    lessons = lessons_with_records(visit.database, col(Lesson.class_id) == school_class.id)
    held = [(lesson, record) for lesson, record in lessons if record.met]
    held.sort(key=lambda pair: pair[0].play_began_at or pair[0].created_at)
    texts = read_revisions(visit.database, {r for _lesson, record in held for r in record.met})
    term = Term(set(), Counter(), Counter(), Counter(), Counter())
    for lesson, record in held:
        setup = setup_of(lesson)
        term.strategies += record.strategies
        for revision, tables in record.met.items():
            text = texts[revision]
            if text.text not in term.scenarios:
                term.scenarios.add(text.text)
                term.types.update(text.required)
                term.topics.update((topic.casefold(), setup.language) for topic in text.topics)
            if text.question and revision not in record.skipped:
                term.questions[text.question, setup.language] += tables
    return visit.render(
        "classroom/classes/summary.html",
        school_class=school_class,
        held=[(label_of(visit, lesson), record) for lesson, record in held],
        term=term,
        types=types,
    )
