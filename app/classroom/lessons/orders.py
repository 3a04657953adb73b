"""The facilitator's orders to a lesson or a table. Each sets a state, so a retry is harmless."""

from datetime import datetime
from typing import Literal

from sqlmodel import Session

from app.classroom.lessons.codes import give_lesson_code, give_move_code
from app.classroom.lessons.tables import count_tables
from app.classroom.slides.running_order import TABLES
from app.db import Database
from app.db.tables.classroom import Lesson, LessonPhase, LessonTable

Order = LessonPhase | Literal["warn", "unwarn", "lock", "unlock", "new_code", "projector", "tables"]
TableOrder = Literal["answer", "move", "remove", "restore"]


def is_stale(session: Session, lesson: Lesson, order: Order, seen: LessonPhase) -> bool:
    """Whether the page that gave the order has missed something that matters to it."""
    if order == "projector":
        return count_tables(session, lesson) > 0
    if not isinstance(order, LessonPhase) or order == lesson.phase:
        return False
    return lesson.ended != (seen in (LessonPhase.ENDING, LessonPhase.CLOSED))


def carry_out(
    database: Database, session: Session, lesson: Lesson, order: Order, now: datetime
) -> None:
    match order:
        case "warn" | "unwarn":
            lesson.warned = order == "warn"
        case "lock" | "unlock":
            lesson.locked = order == "lock"
        case "projector" | "tables":
            lesson.projector_only = order == "projector"
        case "new_code":
            give_lesson_code(database, session, lesson, now)
        case _:
            if lesson.debrief_open and order is LessonPhase.PLAYING:
                lesson.show_slide(TABLES)
            lesson.phase = order
            if lesson.ended and not lesson.slide and count_tables(session, lesson):
                lesson.show_slide(TABLES)  # no slide has been turned, and the debrief comes next
            lesson.warned &= not lesson.ended
            lesson.debrief_open &= order is not LessonPhase.PLAYING


def carry_out_at_table(
    database: Database, session: Session, table: LessonTable, order: TableOrder, now: datetime
) -> None:
    if order == "move":
        give_move_code(database, session, table, now)
        return
    table.calling = False
    if order != "answer":
        table.removed = order == "remove"
