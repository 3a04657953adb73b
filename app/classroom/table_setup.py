"""A table's own set-up in a lesson: characters and who starts, the first time or for a rematch."""

from typing import Annotated

from fastapi import APIRouter, Form, Response
from pydantic import Field
from sqlmodel import Session

from app.classroom.keys import find_lesson
from app.classroom.seating import add_table, match_started_by, start_table_match, why_not
from app.db.tables.classroom import Lesson, LessonMatch, LessonTable
from app.db.tables.library import Character
from app.i18n import _
from app.library.deck_choice import NothingToDealError
from app.library.lists import in_use
from app.matches.log import DEVICE, MATCHES, MatchGame
from app.matches.starting import Past, TableForm, choices_of
from app.movelog import NoSuchGameError, new_token
from app.web.forms import Line
from app.web.problems import ProblemError
from app.web.visit import PageVisit, Visit

router = APIRouter()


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
