"""How a table gets into a lesson: typing a code, setting up, and its number and match."""

from datetime import datetime, timedelta
from random import Random
from typing import Annotated

from fastapi import APIRouter, Form, Response
from pydantic import Field
from sqlmodel import Session, col, func, select

from app.classroom.codes import as_code, lesson_with, table_with
from app.classroom.keys import find_lesson
from app.classroom.lessons import setup_of
from app.db.tables.classroom import Lesson, LessonMatch, LessonTable
from app.db.tables.library import Character
from app.db.tables.movelog import GameRow
from app.i18n import _
from app.library.deck_choice import NothingToDealError
from app.library.lists import in_use
from app.matches.log import DEVICE, MATCHES, MatchGame
from app.matches.starting import Past, TableForm, choices_of, set_up_match
from app.movelog import NoSuchGameError, is_token, new_token, replace_address
from app.web.forms import Line
from app.web.problems import ProblemError
from app.web.throttle import Throttle
from app.web.visit import PageVisit, Visit

router = APIRouter()

# A device that guesses stops counting against its school. Scanning the QR code is never slowed.
_BY_DEVICE = Throttle("wrong codes by device", 10, timedelta(minutes=1))
_BY_ADDRESS = Throttle("wrong codes by address", 200, timedelta(minutes=2))
_DEVICE_COOKIE = "tries"


@router.get("/ga-med")
def code_form(visit: Visit, kod: str = "") -> Response:
    return visit.render("classroom/join.html", typed=kod, error=None)


@router.post("/ga-med")
def enter_code(visit: Visit, code: Annotated[Line, Form()] = "") -> Response:
    device = visit.request.cookies.get(_DEVICE_COOKIE, "")
    device = device if is_token(device) else new_token()
    throttles = ((_BY_DEVICE, device), (_BY_ADDRESS, visit.client_address))
    with visit.database.write() as session:
        if any(throttle.wait(session, who, visit.now) for throttle, who in throttles):
            error = _("Det har blivit många fel koder. Vänta en minut, eller skanna QR-koden.")
            return visit.render("classroom/join.html", 429, typed=code, error=error)
        if lesson := lesson_with(session, as_code(code), visit.now):
            return visit.redirect("set_up_table", handle=lesson.handle)
        if table := table_with(session, as_code(code), visit.now):
            return _take_over(visit, session, table)
        for throttle, who in throttles:
            throttle.count(session, who, visit.now)
    error = _("Den koden finns inte, eller så har den gått ut. Jämför med tavlan och försök igen.")
    response = visit.render("classroom/join.html", 422, typed=code, error=error)
    visit.set_cookie(response, _DEVICE_COOKIE, device, _BY_ADDRESS.window)
    return response


def _take_over(visit: PageVisit, session: Session, table: LessonTable) -> Response:
    assert table.game_id is not None
    table.move_code = None
    # Or the old tablet could send its set-up form again, and be led to the new address.
    session.get_one(LessonMatch, table.game_id).arrival = new_token()
    session.get_one(Lesson, table.lesson_id).version += 1
    return visit.redirect("show_match", token=replace_address(session, table.game_id))


class JoinForm(TableForm):
    arrival: Line = Field(default_factory=new_token, min_length=16, max_length=64)
    after: Line = ""  # the address of this table's previous match


@router.get("/ga-med/{handle}")
def set_up_table(visit: Visit, handle: str) -> Response:
    game = DEVICE.latest(visit)
    with visit.database.read() as session:
        lesson = find_lesson(session, handle)
        if game and _table_playing(session, lesson, game):
            return visit.redirect("show_match", token=game.token)  # it scanned again
        return _show_form(visit, session, lesson, JoinForm(), None)


@router.get("/match/{token}/lektion/igen")
def play_again_in_lesson(visit: Visit, token: str) -> Response:
    game = MATCHES.load(visit.database, token)
    with visit.database.read() as session:
        if (played := session.get(LessonMatch, game.id)) is None:
            raise NoSuchGameError
        lesson = session.get_one(Lesson, played.lesson_id)
        form = JoinForm.model_validate(choices_of(game.setup) | {"after": token})
        return _show_form(visit, session, lesson, form, _rematch_table(session, lesson, game))


@router.post("/ga-med/{handle}")
def join_lesson(visit: Visit, handle: str, form: Annotated[JoinForm, Form()]) -> Response:
    earlier = MATCHES.load(visit.database, form.after) if form.after else None
    with visit.database.write() as session:
        lesson = find_lesson(session, handle)
        token = match_started_by(session, lesson, form.arrival)
        token = token or _start(visit, session, lesson, form, earlier)
    return visit.redirect("show_match", token=token)


def _start(
    visit: PageVisit, session: Session, lesson: Lesson, form: JoinForm, earlier: MatchGame | None
) -> str:
    table = _rematch_table(session, lesson, earlier) if earlier else None
    _check_welcome(visit, session, lesson, table)
    visit.quota.admit(session, visit.client_address, visit.now)
    try:
        return start_table_match(
            session,
            table or add_table(session, lesson, visit.now),
            form,
            arrival=form.arrival,
            past=Past.after(earlier) if earlier else Past(),
            random=visit.random,
            now=visit.now,
        )
    except NothingToDealError:
        raise _turned_away(_("Det finns inga fler scenarier att dra.")) from None


def _table_playing(session: Session, lesson: Lesson, game: MatchGame) -> LessonTable | None:
    played = session.get(LessonMatch, game.id)
    if played is None or played.lesson_id != lesson.id:
        return None
    table = session.get_one(LessonTable, played.table_id)
    return table if table.game_id == game.id and not table.removed else None


def _rematch_table(session: Session, lesson: Lesson, game: MatchGame) -> LessonTable:
    table = _table_playing(session, lesson, game)
    if table is None:
        raise _turned_away(_("Bordet har redan startat en ny match, eller tagits bort."))
    if not game.state.over:
        raise _turned_away(_("Spela klart matchen först."))
    return table


def _check_welcome(
    visit: PageVisit, session: Session, lesson: Lesson, table: LessonTable | None
) -> None:
    if reason := why_not(session, lesson, visit.now, new_table=table is None):
        raise _turned_away(reason)


def _turned_away(reason: str) -> ProblemError:
    return ProblemError(409, _("Det går inte att starta en match"), reason)


def _show_form(
    visit: PageVisit, session: Session, lesson: Lesson, form: JoinForm, table: LessonTable | None
) -> Response:
    _check_welcome(visit, session, lesson, table)
    characters = in_use(session, Character)
    return visit.render(
        "classroom/table_setup.html", lesson=lesson, table=table, form=form, characters=characters
    )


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
    plan = setup_of(lesson)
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
