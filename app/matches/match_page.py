"""Showing a match and its history, and taking its taps."""

import re
from typing import Annotated, Literal

from fastapi import APIRouter, Form, Response
from pydantic import Field, model_validator
from sqlalchemy import Connection

from app import rules
from app.library.revisions import read_revision
from app.matches.counting import count_move
from app.matches.dealing import scenarios_to_look_back_on, with_deck_as_of_now
from app.matches.log import DEVICE, MATCHES, MatchGame, MatchSetup
from app.matches.screen import explain, show_screen
from app.matches.views import team_views
from app.play.lesson import LessonStatus, remember_table
from app.play.tap import TapForm, TapHandler, TapRefusedError, take_tap
from app.rules.board.moves import Play
from app.rules.legality import FINISHING, Reason
from app.web.problems import problem_for
from app.web.visit import PageVisit, Visit

router = APIRouter()
_CORRECTION = re.compile(r"correct-(\d)-(up|down)")
_PLAY = re.compile(r"([a-z]+)-(\d{1,3}(?:-\d{1,2}){0,2})")  # an action, a card and its squares


class Tap(TapForm):
    action: rules.Action | Literal["choose"]  # choosing a card or a square is not yet a move
    strategy: rules.Strategy | None = None
    types: list[str] = Field(default_factory=list, max_length=50)
    team: rules.Team = rules.Team.ONE
    upwards: bool = True
    confirmed: bool = False
    last_round: bool = False
    creature_by: rules.Team | None = None  # the answer to "Vilket lag besegrade varelsen?"

    play: Play | None = None  # on the board
    keeps_pool: bool = False

    @model_validator(mode="before")
    @classmethod
    def _spell_out_action(cls, sent: dict[str, object]) -> dict[str, object]:
        """Splits a board button's value into action, card and squares.

        A button posts only one value.
        """
        action = str(sent.get("action"))
        if found := _CORRECTION.fullmatch(action):
            return sent | {"action": "correct", "team": found[1], "upwards": found[2] == "up"}
        if found := _PLAY.fullmatch(action):
            return sent | {"action": found[1], "play": found[2].split("-")}
        if action == "next-keep":
            return sent | {"action": "next", "keeps_pool": True}
        return sent

    def ticked(self, game: MatchGame) -> tuple[str, ...]:
        return tuple(kind.key for kind in game.setup.types if kind.key in self.types)


class MatchTapHandler(TapHandler[MatchSetup, rules.Match, rules.Move, Tap]):
    log = MATCHES
    route = "show_match"

    def decide(self, visit: PageVisit, game: MatchGame, form: Tap) -> rules.Move:
        match, key = game.state, None
        if form.action in (rules.Action.DRAW, rules.Action.SKIP):
            match = with_deck_as_of_now(visit, game, form.play)
        if form.action is rules.Action.ANSWER and match.draw:
            key = game.setup.key_to(read_revision(visit.database, match.draw.revision))
        try:
            move = rules.decide(match, _choice(visit, game, form), key)
        except rules.IllegalMoveError as error:
            raise _refusal(error.reason) from None
        if move.action is rules.Action.CORRECT and move.ends_match and not form.confirmed:
            raise TapRefusedError(status=200, question="confirm_win")
        may_draw = rules.refusal(match, rules.Action.DRAW) is None
        if move.action is rules.Action.END and match.owed_team and may_draw and not form.confirmed:
            raise TapRefusedError(status=200, question="owed_scenario")
        if (
            move.action is rules.Action.SWITCH_TEAM
            and match.turn.creature_defeated
            and not form.creature_by
        ):
            raise TapRefusedError(status=200, question="whose_creature")
        return move

    def finishes(self, move: rules.Move) -> bool:
        return move.action in FINISHING

    def is_repeat(self, form: Tap, move: rules.Move) -> bool:
        if form.action is not move.action:
            return False
        if move.action is rules.Action.CORRECT:
            return (form.team, form.upwards) == (move.team, move.points > 0)
        if move.action is rules.Action.ANSWER and form.types:
            return set(form.types) == set(move.types)
        played = move.board.play if move.board else None
        return played is None or played == form.play

    def show(
        self,
        visit: PageVisit,
        game: MatchGame,
        form: Tap,
        refusal: TapRefusedError | None = None,
        lesson: LessonStatus | None = None,
    ) -> Response:
        if refusal is None:
            return show_screen(visit, game, lesson=lesson)
        return show_screen(
            visit,
            game,
            refusal.question,
            refusal.status,
            notice=refusal.notice,
            ticked=form.ticked(game) if game.moves == form.seen else (),
            corrected=form.team,
            chosen=form.play if form.action == "choose" and game.moves == form.seen else None,
        )

    def in_lesson(self, setup: MatchSetup) -> bool:
        return setup.in_lesson

    def is_in_time(self, state: rules.Match, move: rules.Move, limit: rules.TimeLimit) -> bool:
        return limit.allows(state, move.action)

    def store_with_move(
        self,
        visit: PageVisit,
        connection: Connection,
        game: MatchGame,
        after: rules.Match,
        lesson: LessonStatus | None,
    ) -> None:
        count_move(visit, connection, game, after)
        if lesson:
            lesson.record(connection, game.state, after, visit.now)


@router.post("/match/{token}")
def tap(visit: Visit, token: str, form: Annotated[Tap, Form()]) -> Response:
    return take_tap(visit, MatchTapHandler(), token, form)


@router.get("/match/{token}")
def show_match(visit: Visit, token: str) -> Response:
    game = MATCHES.load(visit.database, token)
    response = DEVICE.remember(visit, show_screen(visit, game), game)
    if game.setup.in_lesson:
        remember_table(visit, response, token)
    return response


@router.get("/match/{token}/historik")
def match_history(visit: Visit, token: str) -> Response:
    game = MATCHES.load(visit.database, token)
    met = scenarios_to_look_back_on(visit, game)
    return visit.render(
        "matches/history.html",
        game=game,
        teams=team_views(game),
        moves=rules.history(game.state),
        titles={revision: scenario.title for revision, scenario in met.items()},
    )


def _choice(visit: PageVisit, game: MatchGame, form: Tap) -> rules.Choice:
    if not isinstance(form.action, rules.Action):
        raise TapRefusedError(status=200)  # the same screen, with the choice marked
    ticked = form.ticked(game)
    if set(form.types) - set(ticked):
        raise problem_for(400)
    app_picks = game.state.setup.cardless and form.action is rules.Action.DRAW
    strategy = visit.random.choice(list(rules.Strategy)) if app_picks else form.strategy
    leaves_creature = form.creature_by is game.state.turn.team
    return rules.Choice(
        form.action,
        strategy,
        ticked,
        form.team,
        form.upwards,
        leaves_creature,
        form.last_round,
        form.play,
        form.keeps_pool,
    )


def _refusal(reason: Reason) -> TapRefusedError:
    if reason is Reason.STRATEGY_NEEDED:
        return TapRefusedError(status=200, question="symbol")
    if reason is Reason.SWAP_OR_KEEP:
        return TapRefusedError(status=200, question="swap")
    return TapRefusedError(explain(reason), 200 if reason is Reason.EMPTY_ANSWER else 409)
