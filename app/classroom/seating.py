"""Giving a table its number and its match."""

from datetime import datetime
from random import Random

from sqlmodel import Session, col, func, select

from app.classroom.plan import plan_of
from app.db.tables.classroom import Lesson, LessonMatch, LessonTable
from app.db.tables.movelog import GameRow
from app.i18n import _
from app.matches.log import MATCHES
from app.matches.starting import Past, TableForm, set_up_match

MAX_TABLES = 60
MAX_MATCHES = 300  # in a lesson, those of removed tables too


def count_tables(session: Session, lesson: Lesson) -> int:
    """Removed ones do not count."""
    present = select(func.count()).where(LessonTable.lesson_id == lesson.id)
    return session.exec(present.where(~col(LessonTable.removed))).one()


def why_not(session: Session, lesson: Lesson, now: datetime, *, new_table: bool) -> str | None:
    if lesson.ended:
        return _("Lektionen är slut.")
    if (
        session.exec(select(func.count()).where(LessonMatch.lesson_id == lesson.id)).one()
        >= MAX_MATCHES
    ):
        return _("Lektionen har inte plats för fler matcher.")
    if not new_table:
        return None
    if lesson.locked:
        return _("Spelledaren har stängt lektionen för nya bord.")
    if lesson.code_expires_at <= now:
        return _("Lektionens kod har gått ut. Be spelledaren om en ny.")
    if count_tables(session, lesson) >= MAX_TABLES:
        return _("En lektion kan ha högst %(limit)s bord.") % {"limit": MAX_TABLES}
    return None


def match_started_by(session: Session, lesson: Lesson, arrival: str) -> str | None:
    """The address of the match that this very form has already started."""
    query = select(GameRow.token).join(LessonMatch, col(LessonMatch.game_id) == GameRow.id)
    same_form = query.where(LessonMatch.lesson_id == lesson.id, LessonMatch.arrival == arrival)
    return session.exec(same_form).first()


def add_table(session: Session, lesson: Lesson, now: datetime) -> LessonTable:
    last = select(func.max(LessonTable.number)).where(LessonTable.lesson_id == lesson.id)
    table = LessonTable(lesson_id=lesson.id, number=(session.exec(last).one() or 0) + 1)
    session.add(table)
    session.flush()
    lesson.play_began_at = lesson.play_began_at or now
    return table


def start_table_match(
    session: Session,
    table: LessonTable,
    form: TableForm,
    *,
    arrival: str,
    past: Past,
    random: Random,
    now: datetime,
) -> str:
    """Returns the match's address."""
    lesson = session.get_one(Lesson, table.lesson_id)
    plan = plan_of(lesson)
    lessons_choices = {"easier": plan.easier, "harder": plan.harder, "name_1": "", "name_2": ""}
    setup = set_up_match(
        session,
        form.model_copy(update=lessons_choices),
        plan.deck_for_table(past, random),
        choice=plan.choice,
        language=plan.language,
        past=past,
        in_lesson=True,
    )
    game = MATCHES.start(session.connection(), setup, now)
    session.add(
        LessonMatch(game_id=game.id, lesson_id=lesson.id, table_id=table.id, arrival=arrival)
    )
    table.game_id = game.id
    lesson.version += 1
    return game.token
