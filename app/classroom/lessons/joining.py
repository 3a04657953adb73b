"""Letting a table into a lesson: its number and its match, or a match that it takes over."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import bindparam, func
from sqlmodel import Session, col, select

from app.classroom.lessons.codes import table_with
from app.classroom.lessons.setup import LessonSetup
from app.classroom.lessons.storage import find_lesson, note_play
from app.db import among
from app.db.tables.classroom import Lesson, LessonMatch, LessonTable
from app.db.tables.library import Scenario
from app.db.tables.movelog import GameRow
from app.i18n import _
from app.library.deck_choice import DeckChoice
from app.matches.log import MATCHES, MatchGame, MatchSetup
from app.movelog import NoSuchGameError, new_token, replace_address
from app.web.problems import ProblemError

MAX_TABLES = 60
MAX_MATCHES = 300  # in a lesson, those of removed tables too

_tables = col(LessonTable.lesson_id) == bindparam("lesson_id")
_matches = col(LessonMatch.lesson_id) == bindparam("lesson_id")
_same_form = (LessonMatch.arrival == bindparam("arrival"), LessonMatch.game_id == GameRow.id)
# One statement, since the lesson's other tables wait while it runs.
_OCCUPANCY = select(
    select(func.count()).where(_tables, ~col(LessonTable.removed)).scalar_subquery(),
    select(func.coalesce(func.max(LessonTable.number), 0)).where(_tables).scalar_subquery(),
    select(func.count()).where(_matches).scalar_subquery(),
    select(GameRow.token).where(_matches, *_same_form).scalar_subquery(),
)


class Occupancy(NamedTuple):
    lesson: Lesson
    tables: int
    last_number: int
    matches: int
    already_started: str | None  # the address of the match that this very form has started

    def check_welcome(self, now: datetime, *, new_table: bool) -> None:
        if self.lesson.ended:
            raise turned_away(_("Lektionen är slut."))
        if self.matches >= MAX_MATCHES:
            raise turned_away(_("Lektionen har inte plats för fler matcher."))
        if not new_table:
            return
        if self.lesson.projector_only:
            raise turned_away(_("Den här lektionen spelar ni tillsammans på projektorn."))
        if self.lesson.locked:
            raise turned_away(_("Spelledaren har stängt lektionen för nya bord."))
        if self.lesson.code_expires_at <= now:
            raise turned_away(_("Lektionens kod har gått ut. Be spelledaren om en ny."))
        if self.tables >= MAX_TABLES:
            raise turned_away(_("En lektion kan ha högst %(limit)s bord.") % {"limit": MAX_TABLES})


def occupancy_of(session: Session, lesson: Lesson, arrival: str = "") -> Occupancy:
    row = session.execute(_OCCUPANCY, {"lesson_id": lesson.id, "arrival": arrival}).one()
    return Occupancy(lesson, *row)


def choice_for(session: Session, setup: LessonSetup, deck: Sequence[int]) -> DeckChoice:
    """A match's `DeckChoice`, which gives its ages and its set in the statistics."""
    if setup.set_id:
        return DeckChoice(setup.set_id)
    query = select(Scenario.id, Scenario.set_id).where(among(col(Scenario.revision_id), deck))
    found = session.exec(query.order_by(col(Scenario.id))).all()
    return DeckChoice(found[0][1] if found else 0, scenario=tuple(row[0] for row in found))


def seat_table(
    session: Session,
    occupancy: Occupancy,
    setup: MatchSetup,
    arrival: str,
    earlier: MatchGame | None,
    now: datetime,
) -> str:
    """At a new table, or at the one that played `earlier`. Returns the match's address."""
    lesson = occupancy.lesson
    table = rematch_table(session, lesson, earlier) if earlier else None
    occupancy.check_welcome(now, new_table=table is None)
    game = MATCHES.start(session.connection(), setup, now)
    table = table or LessonTable(lesson_id=lesson.id, number=occupancy.last_number + 1)
    table.game_id, table.ticks = game.id, ""
    note_play(lesson, now)
    session.add(table)
    session.flush()
    session.add(
        LessonMatch(game_id=game.id, lesson_id=lesson.id, table_id=table.id, arrival=arrival)
    )
    return game.token


def take_over(session: Session, code: str, now: datetime) -> str | None:
    """The match's new address, or None if another tablet used the code first."""
    table = table_with(session, code, now)
    if table is None or table.game_id is None:
        return None
    table.move_code, table.moved_at = None, now
    # A new token, or the old tablet could resend its set-up form and be led to the new address.
    session.get_one(LessonMatch, table.game_id).arrival = new_token()
    return replace_address(session, table.game_id)


def lesson_of(session: Session, game: MatchGame) -> Lesson:
    query = select(Lesson.handle).join(LessonMatch).where(LessonMatch.game_id == game.id)
    if (handle := session.exec(query).first()) is None:
        raise NoSuchGameError
    return find_lesson(session, handle)


def table_playing(session: Session, lesson: Lesson, game: MatchGame) -> LessonTable | None:
    query = select(LessonTable).where(LessonTable.game_id == game.id, ~col(LessonTable.removed))
    return session.exec(query.where(LessonTable.lesson_id == lesson.id)).first()


def rematch_table(session: Session, lesson: Lesson, game: MatchGame) -> LessonTable:
    table = table_playing(session, lesson, game)
    if table is None:
        raise turned_away(_("Bordet har redan startat en ny match, eller tagits bort."))
    if not game.state.over:
        raise turned_away(_("Spela klart matchen först."))
    return table


def turned_away(reason: str) -> ProblemError:
    return ProblemError(409, _("Det går inte att starta en match"), reason)
