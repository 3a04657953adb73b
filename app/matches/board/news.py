"""What has just happened on the board, in words."""

from collections.abc import Iterator
from typing import NamedTuple

from app.i18n import _
from app.matches.board.cards import card_view, square_name, sum_in_words
from app.rules import Action
from app.rules.board.cards import Effect, EffectKind, ScenarioCard
from app.rules.board.moves import BoardMove
from app.rules.board.state import POOLS, Board
from app.rules.state import Position


class _Event(NamedTuple):
    """A move on the board, with the board as it was before."""

    move: BoardMove
    before: Board
    drawn: list[int]

    @classmethod
    def leading_to(cls, position: Position) -> "_Event":
        move, before = position.move, position.previous and position.previous.board
        assert move
        assert move.board
        assert before
        drawn = [card for card, to in move.board.steps if to == POOLS[move.team]]
        return cls(move.board, before, drawn)

    @property
    def effect(self) -> Effect | None:
        return card_view(self.before, self.move.play.card).effect if self.move.play else None

    @property
    def drew_too_few(self) -> bool:
        effect = self.effect
        return bool(effect and effect.kind is EffectKind.DRAW and len(self.drawn) < effect.amount)


def news(position: Position) -> str:
    """What to tell the team whose turn it is. The latest move, if any, must be one on the board."""
    assert position.board
    if position.move is None:
        return _("Spelplanen och korten är våra egna, inte originalspelets.")
    event = _Event.leading_to(position)
    if position.move.action is Action.NEXT_TURN:
        return " ".join(_last_turn(event, _challenge_before(position), position.board))
    return " ".join(_card_played(event, position.board))


def _card_played(event: _Event, board: Board) -> Iterator[str]:
    play, on = event.move.play, event.before.card_on
    assert play
    name, kind = _names(board, play.card), event.effect.kind if event.effect else None
    if won_by := event.move.won_by:
        loser = _names(board, on(play.target))
        values = {"winner": name, "loser": loser, "sum": sum_in_words(*won_by)}
        yield _("%(winner)s besegrade %(loser)s: %(sum)s.") % values
    else:
        yield _("Ni spelade %(card)s.") % {"card": name}
    if event.drawn:
        yield _("Ni fick %(cards)s.") % {"cards": _names(board, *event.drawn)}
    if event.drew_too_few:
        yield _("Kortpoolen är full, så fler kort får inte plats.")
    yield from _turned(event, board)
    if kind is EffectKind.MOVE and play.target is not None:
        values = {"card": _names(board, on(play.square)), "square": square_name(play.target)}
        yield _("%(card)s flyttades till %(square)s.") % values
    if kind is EffectKind.SWAP:
        swapped = _names(board, on(play.square), on(play.target))
        yield _("%(cards)s bytte plats.") % {"cards": swapped}
    if board.raised:
        yield _("Era varelser får +%(num)s den här spelrundan.") % {"num": board.raised}


def _last_turn(end: _Event, challenge: _Event | None, board: Board) -> Iterator[str]:
    """What the other team's turn changed, which their scenario's screen hid at the time."""
    if end.move.dealt_anew:
        yield _why_dealt_anew(end.before)
        yield _("Åtta nya scenariokort har lagts ut.")
    elif challenge:
        yield from _turned(challenge, board)
    if drawn := [*(challenge.drawn if challenge else ()), *end.drawn]:
        yield _("Det andra laget fick %(cards)s.") % {"cards": _names(board, *drawn)}
    if challenge and challenge.drew_too_few:
        yield _("Deras kortpool blev full.")


def _why_dealt_anew(board: Board) -> str:
    if not board.squares_with(ScenarioCard):
        return _("Scenariokorten tog slut.")
    if not board.empty_squares():
        return _("Spelplanen blev full.")
    return _("Ni kunde inte utmana något scenariokort.")


def _turned(event: _Event, board: Board) -> Iterator[str]:
    if turned := [card for card in event.move.turned if card in board.squares]:
        yield _("%(cards)s vreds ett kvarts varv.") % {"cards": _names(board, *turned)}


def _challenge_before(position: Position) -> _Event | None:
    """The challenge of a scenario card in the turn that has just ended."""
    earlier = position.previous
    while earlier and earlier.move and earlier.turn.draw is not None:
        if earlier.move.action is Action.DRAW:
            return _Event.leading_to(earlier)
        earlier = earlier.previous
    return None


def _names(board: Board, *cards: int) -> str:
    *others, last = (card_view(board, card).name for card in cards)
    if not others:
        return last
    return _("%(others)s och %(last)s") % {"others": ", ".join(others), "last": last}
