"""How a lesson is told from others: its name, and when it was last played."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, tzinfo

from sqlmodel import Session

from app.classroom.classes.memory import latest_encounters
from app.classroom.classes.storage import class_of
from app.classroom.lessons.setup import setup_of
from app.classroom.showing import LeftOut
from app.db.tables.classroom import Lesson
from app.i18n import _
from app.library.plans.revisions import read_plan
from app.library.topics import read_topics


@dataclass(frozen=True)
class LessonLabel:
    name: str
    language: str | None  # of the name, if it is not the facilitator's own
    when: datetime

    @property
    def date(self) -> str:
        return f"{self.when:%Y-%m-%d}"

    @property
    def time(self) -> str:
        return f"{self.when:%H:%M}"


def labels_of(
    session: Session, lessons: Sequence[Lesson], zone: tzinfo
) -> list[tuple[Lesson, LessonLabel]]:
    """The title of a plan about a left-out topic is withheld, like the rest of its words."""
    if not lessons:
        return []
    topics, latest = read_topics(session), latest_encounters(session, [each.id for each in lessons])
    revisions = {lesson.plan_revision_id for lesson in lessons}
    about = {revision: read_plan(session, revision).topics for revision in revisions if revision}
    classes = {lesson.class_id: lesson for lesson in lessons}
    owners = {number: class_of(session, lesson) for number, lesson in classes.items()}

    def label(lesson: Lesson) -> LessonLabel:
        setup, began = setup_of(lesson), lesson.play_began_at or lesson.created_at
        when = max(began, latest.get(lesson.id, began)).astimezone(zone)
        when = when.replace(second=0, microsecond=0)
        left_out = LeftOut.of(topics, owners[lesson.class_id], *setup.left_out)
        if left_out.any_of(about.get(lesson.plan_revision_id or 0, ())):
            return LessonLabel(lesson.name or _("Lektion"), None, when)
        if lesson.name or not setup.title:
            return LessonLabel(lesson.name or _("Valda scenarier"), None, when)
        return LessonLabel(setup.title, setup.language, when)

    return [(lesson, label(lesson)) for lesson in lessons]


def label_of(session: Session, lesson: Lesson, zone: tzinfo) -> LessonLabel:
    return labels_of(session, [lesson], zone)[0][1]
