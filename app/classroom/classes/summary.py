"""The term's summary: what a class has worked with, on one printed page."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from fastapi import Response

from app.classroom.access import owned_class
from app.classroom.classes.memory import encounters_in, is_own
from app.classroom.classes.storage import lessons_of
from app.classroom.keys import Keys, router_with_keys
from app.classroom.lessons.labels import labels_of
from app.classroom.lessons.setup import setup_of
from app.classroom.showing import LeftOut
from app.classroom.ways import Ways
from app.db import Database
from app.db.tables.classroom import PROJECTOR, Lesson, SchoolClass
from app.db.tables.library import ViolenceType
from app.i18n import localized
from app.library.lists import all_entries
from app.library.revisions import read_revisions
from app.library.topics import read_topics
from app.web.visit import Visit

router = router_with_keys()


@dataclass
class HeldLesson:
    tables: set[int] = field(default_factory=set)
    scenarios: set[int] = field(default_factory=set)
    ways: Ways = field(default_factory=Ways)


@dataclass
class Term:
    """Sums over a class's lessons. A scenario counts once, however often it was met."""

    lessons: dict[int, HeldLesson] = field(default_factory=lambda: defaultdict(HeldLesson))
    scenarios: set[int] = field(default_factory=set)
    topics: Counter[str] = field(default_factory=Counter)  # by name
    types: Counter[str] = field(default_factory=Counter)
    tries: int = 0  # at stepping in
    questions: Counter[tuple[str, str]] = field(default_factory=Counter)  # each with its language

    @property
    def ways(self) -> Ways:
        """Of the lessons where enough tables chose one."""
        ways = Ways()
        for lesson in self.lessons.values():
            if lesson.ways.may_be_projected:
                ways.add(lesson.ways)
        return ways


def sum_up_term(database: Database, school_class: SchoolClass, lessons: list[Lesson]) -> Term:
    """Sums a class's lessons.

    Pupils may see the sheet, so it quotes no scenario that is left out, skipped or the class's own.
    """
    with database.read() as session:
        left_out = LeftOut.of(read_topics(session), school_class)
        rows = encounters_in(session, school_class.id)
    skipped = {scenario for row, scenario, _removed in rows if row.skipped}
    languages = {lesson.id: setup_of(lesson).language for lesson in lessons}
    counted = [(row, scenario) for row, scenario, removed in rows if row.met and not removed]
    texts = read_revisions(database, {row.revision_id for row, _scenario in counted})
    term = Term()
    for row, scenario in counted:
        text, held = texts[row.revision_id], term.lessons[row.lesson_id]
        held.tables |= {row.table_id} - {PROJECTOR}
        held.scenarios.add(scenario)
        held.ways.count(row.table_id, row.tries)
        term.tries += len(row.tries)
        if scenario not in term.scenarios:
            term.scenarios.add(scenario)
            term.types.update(text.required)
            topics = left_out.topics.known(text.topics)
            term.topics.update(localized(t.name) for t in topics if t.key not in left_out.keys)
        private = is_own(scenario) or scenario in skipped or left_out.any_of(text.topics)
        if text.question and not private:
            term.questions[text.question, languages.get(row.lesson_id, "")] += 1
    return term


@router.get("/klass/{handle}/sammanfattning")
def term_summary(visit: Visit, keys: Keys, handle: str) -> Response:
    with visit.database.read() as session:
        school_class = owned_class(keys, session, handle)
        types = all_entries(session, ViolenceType)
        lessons = lessons_of(session, school_class)
        labels = labels_of(session, lessons[::-1], visit.settings.time_zone)
    term = sum_up_term(visit.database, school_class, lessons)
    held = [(label, term.lessons[each.id]) for each, label in labels if each.id in term.lessons]
    return visit.render(
        "classroom/classes/summary.html",
        school_class=school_class,
        held=sorted(held, key=lambda pair: pair[0].when),
        term=term,
        types=types,
    )
