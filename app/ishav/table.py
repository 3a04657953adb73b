"""Showing a game, and taking a tap."""

from typing import Annotated

from fastapi import APIRouter, Form, Response

from app.ishav.log import DEVICE, GAMES, IshavGame
from app.ishav.refusals import explain
from app.ishav.rules.choices import decide
from app.ishav.rules.deal import Setup
from app.ishav.rules.moves import Action, Move, RefusedError
from app.ishav.rules.state import State
from app.ishav.screen import show_screen
from app.play.tap import Table, TapForm, TapRefusedError, take_tap
from app.web.forms import Number
from app.web.visit import PageVisit, Visit

router = APIRouter()


class Tap(TapForm):
    action: Action
    seat: Number = 1
    card: Number = 0
    face: Number | None = None

    def choice(self) -> Move:
        return Move(
            self.action, self.seat - 1, self.card, () if self.face is None else (self.face,)
        )


class IshavTable(Table[Setup, State, Move, Tap]):
    log = GAMES
    route = "ishav_game"

    def decide(self, visit: PageVisit, game: IshavGame, form: Tap) -> Move:
        try:
            return decide(game.state, form.choice(), visit.random)
        except RefusedError as error:
            raise TapRefusedError(explain(error.reason)) from None

    def finishes(self, move: Move) -> bool:
        return move.action is Action.END

    def is_repeat(self, form: Tap, move: Move) -> bool:
        return form.action is move.action

    def show(
        self, visit: PageVisit, game: IshavGame, form: Tap, refusal: TapRefusedError | None = None
    ) -> Response:
        if refusal:
            return show_screen(visit, game, notice=refusal.notice, status=refusal.status)
        return show_screen(visit, game)


@router.get("/ishavsspelet/spel/{token}")
def ishav_game(visit: Visit, token: str) -> Response:
    game = GAMES.load(visit.database, token)
    return DEVICE.remember(visit, show_screen(visit, game), game)


@router.post("/ishavsspelet/spel/{token}")
def ishav_tap(visit: Visit, token: str, form: Annotated[Tap, Form()]) -> Response:
    return take_tap(visit, IshavTable(), token, form)
