"""The pages on a table's way in: typing a code, and setting up its match."""

from dataclasses import replace
from typing import Annotated

from fastapi import Form, Response
from pydantic import Field

from app.classroom.keys import Keys, router_with_keys
from app.classroom.lessons.codes import SUBSTITUTE_LENGTH, as_code, lesson_with, table_with
from app.classroom.lessons.guessing import count_wrong_code, must_wait
from app.classroom.lessons.joining import (
    Occupancy,
    choice_for,
    lesson_of,
    occupancy_of,
    rematch_table,
    seat_table,
    table_playing,
    take_over,
    turned_away,
)
from app.classroom.lessons.setup import setup_of
from app.classroom.lessons.storage import change_lesson, find_lesson
from app.classroom.lessons.substitute_page import let_substitute_in
from app.classroom.showing import may_be_shown
from app.db.tables.classroom import Lesson, LessonTable
from app.db.tables.library import Character
from app.i18n import _
from app.library.lists import in_use
from app.matches.dealing import Past
from app.matches.log import DEVICE, MATCHES, MatchGame, MatchSetup
from app.matches.starting import TableForm, choices_of, deal_board, set_up_match
from app.movelog import new_token
from app.web.forms import Line
from app.web.visit import PageVisit, Visit

router = router_with_keys()


@router.get("/ga-med")
def code_form(visit: Visit, kod: str = "") -> Response:
    return visit.render("classroom/lessons/join.html", typed=kod, error=None)


@router.post("/ga-med")
def enter_code(visit: Visit, keys: Keys, code: Annotated[Line, Form()] = "") -> Response:
    if len(as_code(code)) == SUBSTITUTE_LENGTH:
        return let_substitute_in(visit, keys, code)
    if must_wait(visit):  # scanning the QR code is never slowed
        error = _("Det har blivit många fel koder. Vänta en minut, eller skanna QR-koden.")
        return visit.render("classroom/lessons/join.html", 429, typed=code, error=error)
    with visit.database.read() as session:
        lesson = lesson_with(session, as_code(code), visit.now)
        table = None if lesson else table_with(session, as_code(code), visit.now)
        moving_in = session.get(Lesson, table.lesson_id) if table else None
    if lesson:
        return visit.redirect("set_up_table", handle=lesson.handle)
    if moving_in and (token := _take_over(visit, moving_in.handle, as_code(code))):
        return visit.redirect("show_match", token=token)
    error = _("Den koden finns inte, eller så har den gått ut. Jämför med tavlan och försök igen.")
    response = visit.render("classroom/lessons/join.html", 422, typed=code, error=error)
    return count_wrong_code(visit, response)


def _take_over(visit: PageVisit, handle: str, code: str) -> str | None:
    with change_lesson(visit.database, handle) as (session, _lesson):
        return take_over(session, code, visit.now)


class JoinForm(TableForm):
    # Names the page, where `once` names its values: Back and other choices seat no second table.
    arrival: Line = Field(default_factory=new_token, min_length=16, max_length=64)
    after: Line = ""  # the address of this table's previous match


@router.get("/ga-med/{handle}")
def set_up_table(visit: Visit, handle: str) -> Response:
    games = DEVICE.games(visit)
    with visit.database.read() as session:
        occupancy = occupancy_of(session, find_lesson(session, handle))
        for game in games:
            if game.setup.in_lesson and table_playing(session, occupancy.lesson, game):
                return visit.redirect("show_match", token=game.token)  # it scanned again
    return _show_form(visit, occupancy, JoinForm(), None)


@router.get("/match/{token}/lektion/igen")
def play_again_in_lesson(visit: Visit, token: str) -> Response:
    game = MATCHES.load(visit.database, token)
    with visit.database.read() as session:
        occupancy = occupancy_of(session, lesson_of(session, game))
        table = rematch_table(session, occupancy.lesson, game)
    form = JoinForm.model_validate(choices_of(game.setup) | {"after": token})
    return _show_form(visit, occupancy, form, table)


@router.post("/ga-med/{handle}")
def join_lesson(visit: Visit, handle: str, form: Annotated[JoinForm, Form()]) -> Response:
    earlier = MATCHES.load(visit.database, form.after) if form.after else None
    setup = _set_up_match(visit, handle, form, earlier)
    with change_lesson(visit.database, handle) as (session, lesson):
        occupancy = occupancy_of(session, lesson, form.arrival)
        if (token := occupancy.already_started) is None:
            token = seat_table(session, occupancy, setup, form.arrival, earlier, visit.now)
            visit.quota.admit(session, visit.client_address, visit.now)
    return visit.redirect("show_match", token=token)


def _set_up_match(
    visit: PageVisit, handle: str, form: JoinForm, earlier: MatchGame | None
) -> MatchSetup:
    """Only a rematch remembers earlier matches, since another class may have had the tablet."""
    with visit.database.read() as session:
        lesson = find_lesson(session, handle)
    showing, past = may_be_shown(visit.database, lesson), Past.after(earlier) if earlier else Past()
    if not (deck := showing.deck(met=past.met, skipped=past.skipped)):
        raise turned_away(_("Det finns inga fler scenarier att dra."))
    setup = showing.setup
    decided = {"easier": setup.easier, "harder": setup.harder, "way": setup.way or form.way}
    form = form.model_copy(update=decided | {"name_1": "", "name_2": ""})
    with visit.database.read() as session:
        match = set_up_match(
            session,
            form,
            list(deck),
            choice=choice_for(session, setup, deck),
            language=setup.language,
            past=past,
            in_lesson=True,
            board=deal_board(visit, form),
        )
    return replace(match, trial=lesson.trial)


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
