"""How a table gets into a lesson: typing a code, setting up, and getting its number and match."""

from datetime import datetime, timedelta
from typing import Annotated, NamedTuple

from fastapi import APIRouter, Form, Response
from pydantic import Field
from sqlalchemy import bindparam, func
from sqlmodel import Session, col, select

from app.classroom.keys import find_lesson, no_such_lesson
from app.classroom.lessons.codes import as_code, lesson_with, table_with
from app.classroom.lessons.storage import setup_of, write_lesson
from app.db.tables.classroom import Lesson, LessonMatch, LessonTable
from app.db.tables.library import Character
from app.db.tables.movelog import GameRow
from app.i18n import _
from app.library.lists import in_use
from app.matches.log import DEVICE, MATCHES, MatchGame, MatchSetup
from app.matches.starting import Past, TableForm, choices_of, deal_board, set_up_match
from app.movelog import NoSuchGameError, is_token, new_token, replace_address
from app.web.forms import Line
from app.web.problems import ProblemError
from app.web.throttle import Throttle
from app.web.visit import PageVisit, Visit

router = APIRouter()

MAX_TABLES = 60
MAX_MATCHES = 300  # in a lesson, those of removed tables too

# A device that guesses stops counting against its school. Scanning the QR code is never slowed.
_BY_DEVICE = Throttle("wrong codes by device", 10, timedelta(minutes=1))
_BY_ADDRESS = Throttle("wrong codes by address", 200, timedelta(minutes=2))
_DEVICE_COOKIE = "tries"


@router.get("/ga-med")
def code_form(visit: Visit, kod: str = "") -> Response:
    return visit.render("classroom/lessons/join.html", typed=kod, error=None)


@router.post("/ga-med")
def enter_code(visit: Visit, code: Annotated[Line, Form()] = "") -> Response:
    device = visit.request.cookies.get(_DEVICE_COOKIE, "")
    device = device if is_token(device) else new_token()
    throttles = ((_BY_DEVICE, device), (_BY_ADDRESS, visit.client_address))
    with visit.database.read() as session:
        blocked = any(throttle.wait(session, who, visit.now) for throttle, who in throttles)
        lesson = lesson_with(session, as_code(code), visit.now)
        table = None if lesson else table_with(session, as_code(code), visit.now)
        moving_in = session.get(Lesson, table.lesson_id) if table else None
    if blocked:
        error = _("Det har blivit många fel koder. Vänta en minut, eller skanna QR-koden.")
        return visit.render("classroom/lessons/join.html", 429, typed=code, error=error)
    if lesson:
        return visit.redirect("set_up_table", handle=lesson.handle)
    if moving_in and (token := _take_over(visit, moving_in.handle, as_code(code))):
        return visit.redirect("show_match", token=token)
    with visit.database.write_keyed() as session:
        for throttle, who in throttles:
            throttle.count(session, who, visit.now)
    error = _("Den koden finns inte, eller så har den gått ut. Jämför med tavlan och försök igen.")
    response = visit.render("classroom/lessons/join.html", 422, typed=code, error=error)
    visit.set_cookie(response, _DEVICE_COOKIE, device, _BY_ADDRESS.window)
    return response


def _take_over(visit: PageVisit, handle: str, code: str) -> str | None:
    """The match's new address, or None if another tablet used the code first."""
    with write_lesson(visit, handle) as session:
        table = table_with(session, code, visit.now)
        if table is None or table.game_id is None:
            return None
        table.move_code, table.moved_at = None, visit.now
        # Or the old tablet could send its set-up form again, and be led to the new address.
        session.get_one(LessonMatch, table.game_id).arrival = new_token()
        session.get_one(Lesson, table.lesson_id).version += 1
        return replace_address(session, table.game_id)


class JoinForm(TableForm):
    arrival: Line = Field(default_factory=new_token, min_length=16, max_length=64)
    after: Line = ""  # the address of this table's previous match


_tables = col(LessonTable.lesson_id) == Lesson.id
_matches = col(LessonMatch.lesson_id) == Lesson.id
_same_form = (LessonMatch.arrival == bindparam("arrival"), LessonMatch.game_id == GameRow.id)
# One statement, since the lesson's other tables wait while it runs.
_OCCUPANCY = (
    select(Lesson)
    .add_columns(
        select(func.count()).where(_tables, ~col(LessonTable.removed)).scalar_subquery(),
        select(func.coalesce(func.max(LessonTable.number), 0)).where(_tables).scalar_subquery(),
        select(func.count()).where(_matches).scalar_subquery(),
        select(GameRow.token).where(_matches, *_same_form).scalar_subquery(),
    )
    .where(col(Lesson.handle) == bindparam("handle"))
)


class Occupancy(NamedTuple):
    lesson: Lesson
    tables: int
    last_number: int
    matches: int
    already_started: str | None  # the address of the match that this very form has started

    def check_welcome(self, now: datetime, *, new_table: bool) -> None:
        if self.lesson.ended:
            raise _turned_away(_("Lektionen är slut."))
        if self.matches >= MAX_MATCHES:
            raise _turned_away(_("Lektionen har inte plats för fler matcher."))
        if not new_table:
            return
        if self.lesson.projector_only:
            raise _turned_away(_("Den här lektionen spelar ni tillsammans på projektorn."))
        if self.lesson.locked:
            raise _turned_away(_("Spelledaren har stängt lektionen för nya bord."))
        if self.lesson.code_expires_at <= now:
            raise _turned_away(_("Lektionens kod har gått ut. Be spelledaren om en ny."))
        if self.tables >= MAX_TABLES:
            raise _turned_away(_("En lektion kan ha högst %(limit)s bord.") % {"limit": MAX_TABLES})


def _occupancy(session: Session, handle: str, arrival: str = "") -> Occupancy:
    values = {"handle": handle, "arrival": arrival}
    row = is_token(handle) and session.execute(_OCCUPANCY, values).first()
    if not row:
        raise no_such_lesson()
    return Occupancy(*row)


@router.get("/ga-med/{handle}")
def set_up_table(visit: Visit, handle: str) -> Response:
    games = DEVICE.games(visit)
    with visit.database.read() as session:
        occupancy = _occupancy(session, handle)
        for game in games:
            if game.setup.in_lesson and _table_playing(session, occupancy.lesson, game):
                return visit.redirect("show_match", token=game.token)  # it scanned again
    return _show_form(visit, occupancy, JoinForm(), None)


@router.get("/match/{token}/lektion/igen")
def play_again_in_lesson(visit: Visit, token: str) -> Response:
    game = MATCHES.load(visit.database, token)
    with visit.database.read() as session:
        if (played := session.get(LessonMatch, game.id)) is None:
            raise NoSuchGameError
        occupancy = _occupancy(session, session.get_one(Lesson, played.lesson_id).handle)
        table = _rematch_table(session, occupancy.lesson, game)
    form = JoinForm.model_validate(choices_of(game.setup) | {"after": token})
    return _show_form(visit, occupancy, form, table)


@router.post("/ga-med/{handle}")
def join_lesson(visit: Visit, handle: str, form: Annotated[JoinForm, Form()]) -> Response:
    earlier = MATCHES.load(visit.database, form.after) if form.after else None
    setup = _set_up_match(visit, handle, form, earlier)
    with write_lesson(visit, handle) as session:
        occupancy = _occupancy(session, handle, form.arrival)
        token = occupancy.already_started or _start(visit, session, occupancy, form, setup, earlier)
    return visit.redirect("show_match", token=token)


def _set_up_match(
    visit: PageVisit, handle: str, form: JoinForm, earlier: MatchGame | None
) -> MatchSetup:
    with visit.database.read() as session:
        lesson = find_lesson(session, handle)
    setup = setup_of(lesson).as_of_today(visit.database)
    past = Past.on_device(visit, earlier)
    if earlier is None:
        # Another class may have had the tablet: its past neither orders nor empties the deck.
        past = Past(skipped=past.skipped if set(setup.deck) - set(past.skipped) else ())
    deck = setup.deck_for_table(past, visit.random)
    if not deck:
        raise _turned_away(_("Det finns inga fler scenarier att dra."))
    decided = {"easier": setup.easier, "harder": setup.harder, "way": setup.way or form.way}
    form = form.model_copy(update=decided | {"name_1": "", "name_2": ""})
    with visit.database.read() as session:
        return set_up_match(
            session,
            form,
            deck,
            choice=setup.choice,
            language=setup.language,
            past=past,
            in_lesson=True,
            board=deal_board(visit, form),
        )


def _start(
    visit: PageVisit,
    session: Session,
    occupancy: Occupancy,
    form: JoinForm,
    setup: MatchSetup,
    earlier: MatchGame | None,
) -> str:
    """Returns the match's address."""
    lesson = occupancy.lesson
    table = _rematch_table(session, lesson, earlier) if earlier else None
    occupancy.check_welcome(visit.now, new_table=table is None)
    game = MATCHES.start(session.connection(), setup, visit.now)
    table = table or LessonTable(lesson_id=lesson.id, number=occupancy.last_number + 1)
    table.game_id, table.ticks = game.id, ""
    lesson.play_began_at = lesson.play_began_at or visit.now
    lesson.version += 1
    session.add(table)
    session.flush()
    session.add(
        LessonMatch(game_id=game.id, lesson_id=lesson.id, table_id=table.id, arrival=form.arrival)
    )
    session.flush()
    visit.quota.admit(session, visit.client_address, visit.now)
    return game.token


def _table_playing(session: Session, lesson: Lesson, game: MatchGame) -> LessonTable | None:
    query = select(LessonTable).where(LessonTable.game_id == game.id, ~col(LessonTable.removed))
    return session.exec(query.where(LessonTable.lesson_id == lesson.id)).first()


def _rematch_table(session: Session, lesson: Lesson, game: MatchGame) -> LessonTable:
    table = _table_playing(session, lesson, game)
    if table is None:
        raise _turned_away(_("Bordet har redan startat en ny match, eller tagits bort."))
    if not game.state.over:
        raise _turned_away(_("Spela klart matchen först."))
    return table


def _turned_away(reason: str) -> ProblemError:
    return ProblemError(409, _("Det går inte att starta en match"), reason)


def _show_form(
    visit: PageVisit, occupancy: Occupancy, form: JoinForm, table: LessonTable | None
) -> Response:
    occupancy.check_welcome(visit.now, new_table=table is None)
    way = setup_of(occupancy.lesson).way
    with visit.database.read() as session:
        characters = [] if way == "cardless" else in_use(session, Character)
    return visit.render(
        "classroom/lessons/table_setup.html",
        lesson=occupancy.lesson,
        table=table,
        form=form,
        way=way,
        characters=characters,
    )
