"""A card of the board as it is drawn, on screen and on paper, and as it is read out."""

from typing import NamedTuple

from app.i18n import _, localized
from app.library.turn_words import strategy_text
from app.rules import Strategy
from app.rules.board.cards import Card, Creature, Effect, EffectCard, EffectKind, Side
from app.rules.board.moves import Sum
from app.rules.board.state import COLUMNS, Board
from app.rules.challenge import Bonus


class CardView(NamedTuple):
    kind: str  # creature, effect or scenario
    name: str
    picture: str
    faces: tuple[tuple[int, Strategy], ...] = ()  # clockwise from the top
    symbol: Strategy | None = None
    bonus: Bonus | None = None
    effect: Effect | None = None
    text: str = ""  # what its bonus and its effect do
    motto: str = ""
    is_turned: bool = False

    @property
    def explanation(self) -> str:
        """What a team is told when it taps the card."""
        if self.kind == "scenario":
            return _("Ett scenariokort. Lägg en varelse med högre siffra bredvid det.")
        if self.effect:  # on its own, "Dra ett kort" reads as an order to the team
            return _("Effekt: %(text)s") % {"text": self.text}
        return self.text or self.motto

    @property
    def in_words(self) -> str:
        if self.kind == "effect":
            return _("Effektkortet %(name)s.") % {"name": self.name} + f" {self.text}"
        names = (_("upp"), _("höger"), _("ner"), _("vänster"))
        sides = ", ".join(
            f"{side} {number}" + ("" if self.symbol else f" {strategy_in_words(symbol)}")
            for side, (number, symbol) in zip(names, self.faces, strict=True)
        )
        if self.symbol is None:
            return _("Scenariokortet %(name)s: %(sides)s.") % {"name": self.name, "sides": sides}
        values = {"name": self.name, "symbol": strategy_in_words(self.symbol), "sides": sides}
        return _("Varelsen %(name)s, %(symbol)s: %(sides)s.") % values + f" {self.text}"


def printed_view(card: Card, *, easier: bool = False) -> CardView:
    name = localized(card.name)
    if isinstance(card, EffectCard):
        picture, text = f"effects/{card.effect.kind}", _effect_of_a_card(card.effect)
        return CardView("effect", name, picture, effect=card.effect, text=text)
    if not isinstance(card, Creature):
        faces = tuple(zip(card.numbers, card.symbols, strict=True))
        return CardView("scenario", name, f"places/{card.picture}", faces)
    bonus, effect = (None, None) if easier else (card.bonus, card.effect)
    texts = (
        _bonus_in_words(bonus) if bonus else "",
        _effect_of_a_creature(effect) if effect else "",
    )
    return CardView(
        "creature",
        name,
        f"creatures/{card.picture}",
        tuple((number, card.symbol) for number in card.numbers),
        card.symbol,
        bonus,
        effect,
        " ".join(filter(None, texts)),
        localized(card.motto),
    )


def card_view(board: Board, card: int) -> CardView:
    """A card as it lies on the board, after any quarter turns."""
    view = printed_view(board.cards[card], easier=board.easier)
    if card not in board.quarter_turns:
        return view
    return view._replace(faces=tuple(board.face(card, side) for side in Side), is_turned=True)


def square_name(square: int) -> str:
    row, column = divmod(square, COLUMNS)
    return f"{'ABCDE'[column]}{row + 1}"


def sum_in_words(own: int, bonus: int, against: int) -> str:
    values = {"own": f"{own} + {bonus}" if bonus else own, "against": against}
    if Sum(own, bonus, against).wins:
        return _("%(own)s slår %(against)s") % values
    return _("%(own)s slår inte %(against)s") % values


def strategy_in_words(strategy: Strategy) -> str:
    return strategy_text(strategy).lower()


def _bonus_in_words(bonus: Bonus) -> str:
    assert bonus.strategy
    values = {"amount": bonus.amount, "strategy": strategy_in_words(bonus.strategy)}
    return _("+%(amount)s mot symbolen för %(strategy)s.") % values


def _effect_of_a_card(effect: Effect) -> str:
    return {
        EffectKind.DRAW: _("Dra ett kort.") if effect.amount == 1 else _("Dra %(num)s kort."),
        EffectKind.RAISE: _("Era varelser får +%(num)s den här spelrundan."),
        EffectKind.TURN: _("Vrid ett kort ett kvarts varv medsols."),
        EffectKind.MOVE: _("Flytta en varelse till en tom ruta."),
        EffectKind.SWAP: _("Byt plats på två scenariokort."),
        EffectKind.RETURN: _("Ta upp en varelse till er kortpool."),
    }[effect.kind] % {"num": effect.amount}


def _effect_of_a_creature(effect: Effect) -> str:
    if effect.kind is EffectKind.RAISE:
        return _("Nästa varelse i spelrundan får +%(num)s.") % {"num": effect.amount}
    if effect.kind is EffectKind.TURN:
        return _("Vrid korten bredvid ett kvarts varv medsols.")
    return _effect_of_a_card(effect)
