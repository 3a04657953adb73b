"""Where a lesson is among its slides, stored as "slide/beat/way", which slides.js reads.

A beat is one press within a slide, and the way is the strategy that the class is trying.
"""

from dataclasses import dataclass, replace
from datetime import datetime

from app.classroom.lessons.storage import minutes_shown
from app.classroom.lessons.tables import TableAtPlay, tables_present
from app.classroom.showing import Showing
from app.classroom.slides.debrief import for_projector, sum_up
from app.classroom.slides.running_order import DEBRIEF, LessonSlide, running_order
from app.db import Database
from app.db.tables.classroom import Lesson
from app.library.revisions import read_revisions
from app.rules import Strategy


@dataclass(frozen=True)
class Position:
    slides: list[LessonSlide]
    index: int
    beat: int = 0
    chosen: str = ""  # a way, on a scenario's slide

    def __str__(self) -> str:
        return f"{self.slide.id}/{self.beat}/{self.way}" if self.beat else self.slide.id

    @property
    def slide(self) -> LessonSlide:
        return self.slides[self.index]

    @property
    def way(self) -> str:
        return self.chosen or self.slide.way

    @property
    def next(self) -> "Position | None":
        if self.beat + 1 < self.slide.beats:
            return replace(self, beat=self.beat + 1)
        return Position(self.slides, self.index + 1) if self.index + 1 < len(self.slides) else None

    @property
    def previous(self) -> "Position | None":
        if self.beat:
            return replace(self, beat=self.beat - 1)
        return Position(self.slides, self.index - 1) if self.index else None

    @property
    def after_scenario(self) -> "Position":
        later = range(self.index, len(self.slides))
        revision = self.slide.revision
        return Position(self.slides, next(i for i in later if self.slides[i].revision != revision))

    @property
    def closing(self) -> "Position":
        return Position(self.slides, [slide.part for slide in self.slides].index("closing"))

    def trying(self, way: str) -> "Position":
        return replace(self, beat=1, chosen=way)


def slides_of(
    database: Database, lesson: Lesson, showing: Showing, tables: list[TableAtPlay] | None = None
) -> list[LessonSlide]:
    """The debrief is among them once the lesson has ended. Pass `tables` if they are at hand."""
    if lesson.projector_only:
        return running_order(showing.plan, read_revisions(database, showing.slides()))
    if not lesson.ended:
        return running_order(showing.plan, None)
    summary = sum_up(database, tables_present(database, lesson) if tables is None else tables)
    return running_order(showing.plan, None, for_projector(database, summary, showing))


def find_position(slides: list[LessonSlide], text: str) -> Position | None:
    name, beat, way, *_rest = *text.split("/"), "", ""
    for index, slide in enumerate(slides):
        if slide.id == name:
            beats = {str(number): number for number in range(slide.beats)}
            return Position(slides, index, beats.get(beat, 0), way if way in [*Strategy] else "")
    return None


def current_position(lesson: Lesson, slides: list[LessonSlide], now: datetime) -> Position:
    """Slides that were only looked through, on an earlier occasion, start from the first again."""
    played = lesson.play_began_at is not None or lesson.debrief_open
    if not lesson.slide or (not played and minutes_shown(lesson, now) is None):
        return Position(slides, 0)
    playing = next(index for index, slide in enumerate(slides) if slide.part != "opening")
    return find_position(slides, lesson.slide) or Position(slides, playing)


def open_debrief(lesson: Lesson) -> None:
    if lesson.ended and not lesson.debrief_open:
        lesson.debrief_open = True
        lesson.show_slide(DEBRIEF)


def turn_to(lesson: Lesson, position: Position, now: datetime) -> None:
    if position.index == 0 and lesson.play_began_at is None:  # they were only looked through
        lesson.slides_began_at = None
    elif minutes_shown(lesson, now) is None:
        lesson.slides_began_at = now
    lesson.debrief_open |= lesson.ended and position.slide.part == "debrief"
    lesson.show_slide(str(position))
