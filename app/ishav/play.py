"""Showing a game, and taking a tap."""

from typing import Annotated

from fastapi import APIRouter, Form, Response
from pydantic import BaseModel

from app.ishav.log import DEVICE, GAMES, IshavGame
from app.ishav.refusals import explain
from app.ishav.rules.choices import decide
from app.ishav.rules.moves import Action, Move, RefusedError
from app.ishav.screen import show_screen
from app.movelog import StaleMoveError, notice_of_stale_tap
from app.room import NoRoomError
from app.site import PageVisit, Visit
from app.web.forms import Number

router = APIRouter()


class Tap(BaseModel):
    seen: Number  # how many moves the page had seen
    action: Action
    seat: Number = 1
    card: Number = 0
    face: Number | None = None

    def choice(self) -> Move:
        return Move(
            self.action, self.seat - 1, self.card, () if self.face is None else (self.face,)
        )


@router.get("/ishavsspelet/spel/{token}")
def ishav_game(visit: Visit, token: str) -> Response:
    game = GAMES.load(visit.database, token)
    return DEVICE.remember(visit, show_screen(visit, game), game)


@router.post("/ishavsspelet/spel/{token}")
def ishav_tap(visit: Visit, token: str, form: Annotated[Tap, Form()]) -> Response:
    try:
        game = GAMES.load_as_seen(visit.database, token, form.seen)
        move = decide(game.state, form.choice(), visit.random)
        visit.room.check_move(finishing=move.action is Action.END)
        game = GAMES.append(visit.database, game, move, visit.now)
    except NoRoomError as error:
        return show_screen(visit, GAMES.load(visit.database, token), notice=str(error), status=409)
    except (StaleMoveError, RefusedError) as error:
        return _answer_refused(visit, GAMES.load(visit.database, token), form, error)
    return _show_new_screen(visit, game)


def _answer_refused(visit: PageVisit, game: IshavGame, form: Tap, error: Exception) -> Response:
    if isinstance(error, RefusedError) and game.moves == form.seen:
        return show_screen(visit, game, notice=explain(error.reason), status=409)
    if notice := notice_of_stale_tap(game, form.seen, form.action):
        return show_screen(visit, game, notice=notice)
    return _show_new_screen(visit, game)


def _show_new_screen(visit: PageVisit, game: IshavGame) -> Response:
    if visit.is_htmx:
        return show_screen(visit, game)
    return visit.redirect("ishav_game", token=game.token)
