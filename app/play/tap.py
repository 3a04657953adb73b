"""Taking a tap, in any game: load it as the page saw it, decide, append, and answer."""

from abc import ABC, abstractmethod
from typing import Generic, TypeVar

from fastapi import Response
from pydantic import BaseModel
from sqlalchemy import Connection

from app.i18n import _
from app.movelog import Game, MoveLog, NoSuchGameError, StaleMoveError
from app.movelog.log import Move, Setup, State
from app.play.lesson import LessonStatus, lesson_status
from app.rules import TimeLimit
from app.web.forms import Number
from app.web.quota import QuotaExceededError
from app.web.visit import PageVisit


class TapForm(BaseModel):
    seen: Number  # how many moves the page had seen


Form = TypeVar("Form", bound=TapForm)


class TapRefusedError(Exception):
    """Nothing is stored. The table gets the notice, or first has a `question` to answer."""

    def __init__(
        self, notice: str | None = None, status: int = 409, question: str | None = None
    ) -> None:
        super().__init__(notice)
        self.notice = notice
        self.status = status
        self.question = question


class TapHandler(ABC, Generic[Setup, State, Move, Form]):
    """A game's part in a tap: its log, its rules and its screen."""

    log: MoveLog[Setup, State, Move]
    route: str  # of the page that shows a game

    @abstractmethod
    def decide(self, visit: PageVisit, game: Game[Setup, State, Move], form: Form) -> Move:
        """Raises TapRefusedError."""

    @abstractmethod
    def finishes(self, move: Move) -> bool:
        """Whether the move is needed to end a game, and so is accepted on a full disk too."""

    @abstractmethod
    def is_repeat(self, form: Form, move: Move) -> bool:
        """Whether `form` is another copy of the tap that made `move`."""

    @abstractmethod
    def show(
        self,
        visit: PageVisit,
        game: Game[Setup, State, Move],
        form: Form,
        refusal: TapRefusedError | None = None,
        lesson: LessonStatus | None = None,
    ) -> Response:
        """`lesson` is given if the tap has read it already."""

    def in_lesson(self, setup: Setup) -> bool:
        return False

    def is_in_time(self, state: State, move: Move, limit: TimeLimit) -> bool:
        return limit is TimeLimit.NONE

    def store_with_move(
        self,
        visit: PageVisit,
        connection: Connection,
        game: Game[Setup, State, Move],
        after: State,
        lesson: LessonStatus | None,
    ) -> None:
        """Whatever else a move writes, in the move's own transaction."""


def take_tap(
    visit: PageVisit, handler: TapHandler[Setup, State, Move, Form], token: str, form: Form
) -> Response:
    lesson = None
    try:
        game = handler.log.load_as_seen(visit.database, token, form.seen)
        game, lesson = _store(visit, handler, game, handler.decide(visit, game, form))
    except (StaleMoveError, TapRefusedError) as error:
        game = handler.log.load(visit.database, token)
        if isinstance(error, TapRefusedError) and game.moves == form.seen:
            return handler.show(visit, game, form, error)
        # A double tap or a retry has counted already, so it just gets the new screen.
        last = game.last_move if game.moves == form.seen + 1 else None
        if not (last and handler.is_repeat(form, last)):
            notice = _("Sidan låg efter, så det trycket räknades inte. Så här står det nu.")
            return handler.show(visit, game, form, TapRefusedError(notice, 200))
    if visit.is_htmx:
        return handler.show(visit, game, form, lesson=lesson)
    return visit.redirect(handler.route, token=token)


def _store(
    visit: PageVisit,
    handler: TapHandler[Setup, State, Move, Form],
    game: Game[Setup, State, Move],
    move: Move,
) -> tuple[Game[Setup, State, Move], LessonStatus | None]:
    lesson = None
    try:
        visit.quota.check_move(finishing=handler.finishes(move))
    except QuotaExceededError as error:
        raise TapRefusedError(str(error)) from None

    def in_its_transaction(connection: Connection, after: State) -> None:
        nonlocal lesson
        if handler.in_lesson(game.setup):
            lesson = lesson_status(visit, game.token, connection)
            check_lesson(lesson, handler, game.state, move)
        handler.store_with_move(visit, connection, game, after, lesson)

    stored = handler.log.append(visit.database, game, move, visit.now, in_its_transaction)
    return stored, lesson


def check_lesson(
    lesson: LessonStatus | None,
    handler: TapHandler[Setup, State, Move, Form],
    state: State,
    move: Move,
) -> None:
    if lesson is None:  # on PostgreSQL, the game can be moved while a tap is under way
        raise NoSuchGameError
    if lesson.paused:
        raise TapRefusedError(_("Det var paus, så trycket räknades inte. Tryck igen efteråt."))
    if not handler.is_in_time(state, move, lesson.time_limit):
        raise TapRefusedError(_("Tiden är slut, så det trycket räknades inte."))
