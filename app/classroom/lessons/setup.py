"""What the teacher asked for. `may_be_shown` works out what that gives at any one moment."""

from pydantic import BaseModel

from app import rules
from app.db.tables.classroom import Lesson


class LessonSetup(BaseModel, frozen=True):
    """Stored as JSON: a new field needs a default.

    A lesson without a stored plan has the standard steps, and either a set or a list.
    """

    title: str = ""  # of the plan or the set; empty for a list
    language: str = "sv"  # of the scenarios
    ages: tuple[int | None, int | None] = (None, None)  # that they are for
    slug: str = ""  # of the plan, or the handle of a teacher's own
    listed_by_teacher: bool = False  # the plan's scenarios
    set_id: int | None = None
    scenario_ids: tuple[int, ...] = ()
    sensitive_ids: tuple[int, ...] = ()  # those that were sensitive when they were chosen
    own: tuple[int, ...] = ()  # the class's scenarios, each as its first revision
    sensitive: bool = False  # for the set, and the class's own
    left_out: tuple[str, ...] = ()  # topics, besides the class's
    seed: int = 0  # of the order of dealing
    same_order: bool = True
    way: rules.WayToPlay | None = None  # None leaves it to each table
    easier: bool = False
    harder: bool = False
    minutes: int | None = None


def setup_of(lesson: Lesson) -> LessonSetup:
    return LessonSetup.model_validate_json(lesson.setup)
