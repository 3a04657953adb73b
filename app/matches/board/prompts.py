"""What the board asks at each step of playing a card: which card, which square, which target.

Every step is worked out at once. The page shows one of them, and its script can show the rest
without asking the server.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from app import rules
from app.i18n import _
from app.matches.board.cards import CardView, square_name, strategy_in_words, sum_in_words
from app.rules import Action, Strategy
from app.rules.board.cards import EffectKind
from app.rules.board.moves import Play, Sum
from app.rules.board.plays import challenges
from app.rules.board.state import NEIGHBOURS, SQUARES, Board
from app.rules.legality import CHALLENGED

Legal = frozenset[Action]

_SIDES = {(square, to): side.name.lower() for square in SQUARES for side, to in NEIGHBOURS[square]}


class Mark(NamedTuple):
    """What lies over a square. With an `action` it is a button."""

    square: int
    # CSS classes: open, closed, target or chosen; "open duel" defeats a creature, and "open skips"
    # passes that step by.
    look: str
    action: str = ""
    label: str = ""
    sum: tuple[str, str] | None = None  # the side that it is for, and its text
    with_creature: bool = False  # shows the chosen creature's picture
    note: str = ""  # what laying the creature here leads to


@dataclass
class Prompt:
    text: str
    detail: str = ""
    marks: list[Mark] = field(default_factory=list)
    confirm: str = ""  # the action of a card that needs no square
    tip: str = ""  # a rule that is worth knowing just now

    @property
    def is_playable(self) -> bool:
        return bool(self.confirm) or any(mark.action for mark in self.marks)


class _Option(NamedTuple):
    action: Action
    play: Play
    sum: Sum
    symbol: Strategy  # on the challenged side


def key_of(play: Play) -> str:
    return "-".join(str(part) for part in play if part is not None)


class Prompts:
    """`by_key` has a prompt for each card of the pool, and for each square that needs a second.

    A key is the card, and then the tapped square: an empty one, or that of a card to challenge.
    """

    def __init__(
        self,
        match: rules.Match,
        board: Board,
        views: dict[int, CardView],
        legal: Legal,
        *,
        teaching: bool,
    ) -> None:
        self._match, self._board, self._views, self._teaching = match, board, views, teaching
        self._can_defeat = Action.DEFEAT_CREATURE in legal
        self.by_key: dict[str, Prompt] = {}
        options = self._options(legal)
        effect_plays = rules.legal_plays(match, Action.PLAY_EFFECT)
        for card in board.pool(match.turn.team):
            if views[card].kind == "effect":
                prompt = self._for_effect(
                    card, [each for each in effect_plays if each.card == card]
                )
            else:
                prompt = self._for_creature(card, options[card])
            self.by_key[str(card)] = prompt

    def _options(self, legal: Legal) -> dict[int, dict[int, list[_Option]]]:
        """Every challenge, by card and then by square.

        Losing ones are kept, to show why they lose.
        """
        found: dict[int, dict[int, list[_Option]]] = defaultdict(lambda: defaultdict(list))
        for action, kind in CHALLENGED.items():
            reason = None if action in legal else rules.refusal(self._match, action)
            if reason not in (None, rules.Reason.CANNOT_GO_THERE):
                continue
            for play, total, symbol in challenges(self._board, self._match.turn.team, kind):
                assert play.square is not None
                found[play.card][play.square].append(_Option(action, play, total, symbol))
        return found

    def _for_creature(self, card: int, by_square: dict[int, list[_Option]]) -> Prompt:
        detail, marks = _reading(self._views[card]), []
        by_target: dict[int | None, list[_Option]] = defaultdict(list)
        for square, options in sorted(by_square.items()):
            wins = [option for option in options if option.sum.wins]
            if len(wins) > 1:
                marks.append(self._ask_for_target(square, wins, detail))
            else:
                marks.append(self._open(wins[0]) if wins else self._closed(square, options))
            for win in wins:
                by_target[win.play.target].append(win)
        if not self._board.empty_squares():
            return Prompt(_("Spelplanen är full."), detail)
        if not by_target:
            return Prompt(_("Den varelsen slår inget kort just nu."), detail, marks)
        targets = [self._ask_for_square(wins) for wins in by_target.values()]
        tip = self._tip([win for wins in by_target.values() for win in wins])
        text = _("Tryck på en ruta som lyser.")
        return Prompt(text, detail, [*self._taught(marks), *targets], tip=tip)

    def _tip(self, wins: list[_Option]) -> str:
        if self._match.setup.harder and any(win.action is Action.DRAW for win in wins):
            return _("Svårare variant: ni måste ingripa på det sätt som står på rutan.")
        if self._can_defeat and any(win.action is Action.DRAW for win in wins):
            return _("Efter ett scenariokort är det för sent att besegra en varelse.")
        return _("Er siffra måste vara högre än siffran bredvid.") if self._teaching else ""

    def _taught(self, marks: list[Mark]) -> list[Mark]:
        return _pointing_at_one(marks) if self._teaching else marks

    def _open(self, win: _Option) -> Mark:
        square = win.play.square
        assert square is not None
        look, note = self._consequence(win)
        label = f"{_lay_on(square)} {self._challenge_in_words(win)}"
        return Mark(square, look, _action(win.action, win.play), label, _sum(win), True, note)

    def _consequence(self, win: _Option) -> tuple[str, str]:
        """The square's look, and its note."""
        if _is_duel(win):
            return "open duel", _("Besegra +1")
        look = "open skips" if self._can_defeat else "open"
        if self._match.setup.harder:
            return look, strategy_in_words(win.symbol).capitalize()
        return look, _("Hoppa till scenario") if self._can_defeat else _("Scenario")

    def _ask_for_target(self, square: int, wins: list[_Option], detail: str) -> Mark:
        """Asks which card to challenge, when the creature beats several from this square."""
        key = key_of(Play(wins[0].play.card, square))
        targets = [self._target_to_tap(win) for win in wins]
        chosen = Mark(square, "chosen", with_creature=True)
        self.by_key[key] = Prompt(
            _("Vilket kort utmanar ni?"), detail, [chosen, *self._taught(targets)]
        )
        label = " ".join([_lay_on(square), *map(self._challenge_in_words, wins)])
        look = self._consequence(wins[0])[0]  # a duel comes first, if there is one
        return Mark(square, look, f"choose-{key}", label, None, True, _("Välj kort"))

    def _ask_for_square(self, wins: list[_Option]) -> Mark:
        """Asks for a square after a target is tapped.

        It plays nothing, as the tap may be to read it.
        """
        card, _square, target = wins[0].play
        assert target is not None
        glowing = Mark(target, "target duel" if _is_duel(wins[0]) else "target")
        self.by_key[key_of(Play(card, target))] = Prompt(
            _("Lägg varelsen bredvid kortet."),
            _reading(self._views[self._board.card_on(target)]),
            [*_pointing_at_one([self._open(win) for win in wins]), glowing],
            tip=self._tip(wins),
        )
        return glowing

    def _closed(self, square: int, options: list[_Option]) -> Mark:
        nearest = max(options, key=lambda each: each.sum.own + each.sum.bonus - each.sum.against)
        return Mark(square, "closed", sum=_sum(nearest))

    def _target_to_tap(self, win: _Option) -> Mark:
        assert win.play.target is not None
        look = "target duel" if _is_duel(win) else "target"
        action, label = _action(win.action, win.play), self._challenge_in_words(win)
        return Mark(win.play.target, look, action, label, _sum(win), note=self._consequence(win)[1])

    def _challenge_in_words(self, win: _Option) -> str:
        assert win.play.target is not None
        values = {"card": self._card_on(win.play.target), "sum": sum_in_words(*win.sum)}
        return _("Utmana %(card)s: %(sum)s.") % values

    def _for_effect(self, card: int, plays: list[Play]) -> Prompt:
        view, turn = self._views[card], self._match.turn
        assert view.effect
        detail = _reading(view)
        if turn.effect_played or turn.creature_defeated:
            return Prompt(_("Ett effektkort spelas först i spelrundan, och bara ett."), detail)
        if not plays:
            return Prompt(self._why_no_effect(view.effect.kind), detail)
        if plays[0].square is None:
            action = _action(Action.PLAY_EFFECT, plays[0])
            return Prompt(_("Vill ni spela kortet?"), detail, confirm=action)
        seconds: dict[int, list[Mark]] = defaultdict(list)
        marks = {}
        for play in plays:
            assert play.square is not None
            action = _action(Action.PLAY_EFFECT, play)
            if play.target is not None:
                seconds[play.square].append(self._pick(play.target, action))
                action = f"choose-{card}-{play.square}"
            marks[play.square] = self._pick(play.square, action)
        moves = view.effect.kind is EffectKind.MOVE
        for square, second in seconds.items():
            text = _("Tryck på en ruta som lyser.") if moves else _("Tryck på ett kort till.")
            self.by_key[f"{card}-{square}"] = Prompt(
                text, detail, [Mark(square, "chosen"), *second]
            )
        return Prompt(_("Tryck på ett kort som lyser."), detail, list(marks.values()))

    def _why_no_effect(self, kind: EffectKind) -> str:
        if kind is EffectKind.SWAP:
            return _("Det finns bara ett scenariokort kvar.")
        if not self._board.empty_squares():
            return _("Spelplanen är full.")
        return _("Det finns ingen varelse att använda kortet på.")

    def _pick(self, square: int, action: str) -> Mark:
        if self._board.squares[square] is None:
            return Mark(square, "open", action, _lay_on(square))
        return Mark(square, "target", action, _("Välj %(card)s.") % {"card": self._card_on(square)})

    def _card_on(self, square: int) -> str:
        name = self._views[self._board.card_on(square)].name
        return _("%(name)s på %(square)s") % {"name": name, "square": square_name(square)}


def _reading(view: CardView) -> str:
    return f"{view.name}. {view.explanation}" if view.explanation else view.name


def _pointing_at_one(marks: list[Mark]) -> list[Mark]:
    """Points the teaching hand at one mark: a duel if there is one, since that step comes first."""
    best = max((mark for mark in marks if mark.action), key=lambda mark: "duel" in mark.look)
    return [
        mark._replace(look=f"{mark.look} pointed-at") if mark is best else mark for mark in marks
    ]


def _is_duel(option: _Option) -> bool:
    return option.action is Action.DEFEAT_CREATURE


def _lay_on(square: int) -> str:
    return _("Lägg på %(square)s.") % {"square": square_name(square)}


def _action(action: Action, play: Play) -> str:
    return f"{action}-{key_of(play)}"


def _sum(option: _Option) -> tuple[str, str]:
    return side_towards(option.play), sum_in_words(*option.sum)


def side_towards(play: Play) -> str:
    """The side of the laid creature that faces its target."""
    assert play.square is not None
    assert play.target is not None
    return _SIDES[play.square, play.target]
