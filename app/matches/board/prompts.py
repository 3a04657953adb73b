"""What the board asks at each step of playing a card: which card, which square, which target.

Every step is worked out at once. The page shows one of them, and its script can show the rest
without asking the server.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from app import rules
from app.i18n import _, cached_per_language
from app.matches.board.cards import CardView, square_name
from app.rules import Action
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
    look: str  # open, closed, target or chosen
    action: str = ""
    label: str = ""
    sums: tuple[tuple[str, str], ...] = ()  # the side that each is for, and its text
    with_creature: bool = False  # shows the chosen creature's picture


@dataclass
class Prompt:
    text: str
    detail: str = ""
    marks: list[Mark] = field(default_factory=list)
    confirm: str = ""  # the action of a card that needs no square

    @property
    def is_playable(self) -> bool:
        return bool(self.confirm) or any(mark.action for mark in self.marks)


class _Option(NamedTuple):
    action: Action
    play: Play
    sum: Sum


def key_of(play: Play) -> str:
    return "-".join(str(part) for part in play if part is not None)


@cached_per_language
def sum_in_words(own: int, bonus: int, against: int) -> str:
    values = {"own": f"{own} + {bonus}" if bonus else own, "against": against}
    if Sum(own, bonus, against).wins:
        return _("%(own)s slår %(against)s") % values
    return _("%(own)s slår inte %(against)s") % values


class Prompts:
    """`by_key` has a prompt for each card of the pool, and for each square that needs a second."""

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
        """By card, then by square. A lost challenge is kept, to say why it is lost."""
        found: dict[int, dict[int, list[_Option]]] = defaultdict(lambda: defaultdict(list))
        for action, kind in CHALLENGED.items():
            reason = None if action in legal else rules.refusal(self._match, action)
            if reason not in (None, rules.Reason.CANNOT_GO_THERE):
                continue
            for play, total, _symbol in challenges(self._board, self._match.turn.team, kind):
                assert play.square is not None
                found[play.card][play.square].append(_Option(action, play, total))
        return found

    def _for_creature(self, card: int, by_square: dict[int, list[_Option]]) -> Prompt:
        view, marks = self._views[card], []
        targets: dict[int | None, Mark] = {}
        for square, options in sorted(by_square.items()):
            wins = [option for option in options if option.sum.wins]
            marks.append(self._open(square, wins) if wins else self._closed(square, options))
            targets |= {win.play.target: self._target(win) for win in wins}
        detail = f"{view.name}: {view.text or view.motto}" if view.text or view.motto else view.name
        if not targets:
            return Prompt(_("Den varelsen slår inget kort just nu."), detail, marks)
        if self._teaching:
            best = max(
                (mark for mark in marks if mark.action),
                key=lambda mark: mark.action.startswith(Action.DEFEAT_CREATURE),
            )
            marks[marks.index(best)] = best._replace(look="open pointed-at")
            detail = _(
                "Siffrorna som möts jämförs, och er måste vara högre. Bonus räknas av sig själv."
            )
        return Prompt(_("Tryck på en ruta som lyser."), detail, [*marks, *targets.values()])

    def _open(self, square: int, wins: list[_Option]) -> Mark:
        label = _("Lägg på %(square)s.") % {"square": square_name(square)}
        label = " ".join([label, *map(self._challenge_in_words, wins)])
        if len(wins) == 1:
            return Mark(
                square, "open", _action(wins[0].action, wins[0].play), label, _sums(wins), True
            )
        key = key_of(Play(wins[0].play.card, square))
        targets = [
            self._target(win)._replace(
                action=_action(win.action, win.play), label=self._challenge_in_words(win)
            )
            for win in wins
        ]
        if self._teaching:
            targets[0] = targets[0]._replace(look="target pointed-at")
        self.by_key[key] = Prompt(
            _("Vilket kort utmanar ni?"),
            _("Varelsen slår flera kort från den rutan. Tryck på ett av dem."),
            [Mark(square, "chosen", sums=_sums(wins), with_creature=True), *targets],
        )
        return Mark(square, "open", f"choose-{key}", label, _sums(wins), True)

    def _closed(self, square: int, options: list[_Option]) -> Mark:
        nearest = max(options, key=lambda each: each.sum.own + each.sum.bonus - each.sum.against)
        return Mark(square, "closed", sums=_sums([nearest]))

    def _target(self, win: _Option) -> Mark:
        assert win.play.target is not None
        points = (("points", "+1"),) if win.action is Action.DEFEAT_CREATURE else ()
        return Mark(win.play.target, "target", sums=points)

    def _challenge_in_words(self, win: _Option) -> str:
        assert win.play.target is not None
        return _("Utmana %(card)s: %(sum)s.") % {
            "card": self._card_on(win.play.target),
            "sum": sum_in_words(*win.sum),
        }

    def _for_effect(self, card: int, plays: list[Play]) -> Prompt:
        view, turn = self._views[card], self._match.turn
        assert view.effect
        detail = f"{view.name}: {view.text}"
        if turn.effect_played or turn.creature_defeated:
            return Prompt(_("Ett effektkort spelas först i spelrundan, och bara ett."), detail)
        if not plays:
            return Prompt(_("Det finns ingen varelse att använda kortet på."), detail)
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

    def _pick(self, square: int, action: str) -> Mark:
        if self._board.squares[square] is None:
            return Mark(
                square, "open", action, _("Lägg på %(square)s.") % {"square": square_name(square)}
            )
        return Mark(square, "target", action, _("Välj %(card)s.") % {"card": self._card_on(square)})

    def _card_on(self, square: int) -> str:
        name = self._views[self._board.card_on(square)].name
        return _("%(name)s på %(square)s") % {"name": name, "square": square_name(square)}


def _action(action: Action, play: Play) -> str:
    return f"{action}-{key_of(play)}"


def _sums(options: list[_Option]) -> tuple[tuple[str, str], ...]:
    return tuple((side_towards(each.play), sum_in_words(*each.sum)) for each in options)


def side_towards(play: Play) -> str:
    """The side of the laid creature that faces its target."""
    assert play.square is not None
    assert play.target is not None
    return _SIDES[play.square, play.target]
