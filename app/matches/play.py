"""Showing a match, and taking a tap."""

import re

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field, model_validator
from sqlalchemy import Connection

from app import rules
from app.busy_routes import tap_route
from app.library.revisions import read_revision
from app.matches.device import remember_match
from app.matches.log import MATCHES, MatchGame
from app.matches.refusals import explain
from app.matches.screen import show_screen
from app.matches.seat import LessonRefusesError, ask_the_lesson
from app.matches.tally import count_move
from app.movelog import StaleMoveError, notice_of_stale_tap
from app.room import NoRoomError
from app.rules.legality import FINISHING
from app.site import PageVisit, Visit
from app.web.forms import Number
from app.web.problems import problem_for

router = APIRouter()
_CORRECTION = re.compile(r"correct-(\d)-(up|down)")


class Tap(BaseModel):
    seen: Number  # how many moves the page had seen
    action: rules.Action
    strategy: rules.Strategy | None = None
    types: list[str] = Field(default_factory=list, max_length=50)
    team: rules.Team = rules.Team.ONE
    upwards: bool = True
    confirmed: bool = False

    @model_validator(mode="before")
    @classmethod
    def _spell_out_correction(cls, sent: dict[str, object]) -> dict[str, object]:
        """Its buttons share the toolbar's form, so each says all in its one value."""
        if found := _CORRECTION.fullmatch(str(sent.get("action"))):
            return sent | {"action": "correct", "team": found[1], "upwards": found[2] == "up"}
        return sent


@tap_route(router, "/match/{token}", Tap)
def tap(visit: PageVisit, token: str, form: Tap) -> Response:
    try:
        game = MATCHES.load_as_seen(visit.database, token, form.seen)
        move = _decide(visit, game, form)
        if move.action is rules.Action.CORRECT and move.ends_match and not form.confirmed:
            return show_screen(visit, game, question="confirm_win", winner=move.team)
        visit.room.check_move(finishing=move.action in FINISHING)
        game = _play(visit, game, move)
    except (LessonRefusesError, NoRoomError) as refusal:
        game = MATCHES.load(visit.database, token)
        return show_screen(visit, game, notice=str(refusal), status=409, ticked=_ticked(game, form))
    except (StaleMoveError, rules.IllegalMoveError) as error:
        return _answer_refused(visit, MATCHES.load(visit.database, token), form, error)
    return _show_new_screen(visit, game)


@router.get("/match/{token}")
def show_match(visit: Visit, token: str) -> Response:
    game = MATCHES.load(visit.database, token)
    return remember_match(visit, show_screen(visit, game), game)


def _decide(visit: PageVisit, game: MatchGame, form: Tap) -> rules.Move:
    match = game.state
    ticked = _ticked(game, form)
    if set(form.types) - set(ticked):
        raise problem_for(400)
    strategy = visit.random.choice(list(rules.Strategy)) if match.setup.cardless else form.strategy
    key = None
    if form.action is rules.Action.ANSWER and match.draw:
        key = game.setup.key_to(read_revision(visit.database, match.draw.revision))
    choice = rules.Choice(form.action, strategy, ticked, form.team, form.upwards)
    return rules.decide(match, choice, key)


def _ticked(game: MatchGame, form: Tap) -> tuple[str, ...]:
    return tuple(kind.key for kind in game.setup.types if kind.key in form.types)


def _play(visit: PageVisit, game: MatchGame, move: rules.Move) -> MatchGame:
    def alongside(connection: Connection, after: rules.Match) -> None:
        if game.setup.in_lesson:
            ask_the_lesson(connection, game, move.action)
        count_move(connection, game.state, after)

    return MATCHES.append(visit.database, game, move, visit.now, alongside)


def _answer_refused(visit: PageVisit, game: MatchGame, form: Tap, error: Exception) -> Response:
    if isinstance(error, rules.IllegalMoveError) and game.moves == form.seen:
        if error.reason is rules.Reason.STRATEGY_NEEDED:
            return show_screen(visit, game, question="symbol")
        status = 200 if error.reason is rules.Reason.EMPTY_ANSWER else 409
        return show_screen(visit, game, notice=explain(error.reason), status=status)
    if notice := notice_of_stale_tap(game, form.seen, form.action):
        return show_screen(visit, game, notice=notice)
    return _show_new_screen(visit, game)


def _show_new_screen(visit: PageVisit, game: MatchGame) -> Response:
    if visit.is_htmx:
        return show_screen(visit, game)
    return visit.redirect("show_match", token=game.token)
