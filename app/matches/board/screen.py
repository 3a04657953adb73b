"""The board as a page shows it: the squares, both pools, the latest move, and what to do next."""

from typing import NamedTuple

from fastapi import Response

from app import rules
from app.i18n import _
from app.matches.board.cards import CardView, card_view, square_name, sum_in_words
from app.matches.board.news import news
from app.matches.board.prompts import Legal, Mark, Prompt, Prompts, key_of, side_towards
from app.matches.log import MatchGame
from app.rules import Action, Team
from app.rules.board.moves import Play
from app.rules.board.state import POOLS, Board
from app.rules.state import Position
from app.web.visit import LONGEST_COOKIE, PageVisit

_COOKIE = "board_taught"  # the id of the match in which this device was shown the hints


class SquareView(NamedTuple):
    name: str
    key: int | None  # of its card
    in_words: str
    card: CardView | None
    team: Team | None  # that laid the creature
    motion: str  # how the card got there, if it just did
    leaving: CardView | None  # a card that has just left
    marks: list[Mark]


class PoolCard(NamedTuple):
    key: str
    card: CardView
    playable: bool
    looks: tuple[str, ...]  # drawn, chosen, unplayable or pointed-at
    why_not: str  # why it cannot be played


class StepView(NamedTuple):
    """One of the three steps of a turn in which a card is played."""

    name: str
    look: str  # done, open, or closed


class BoardView(NamedTuple):
    squares: list[SquareView]
    pools: dict[Team, list[PoolCard]]
    steps: list[StepView]
    prompts: dict[str, Prompt]  # by what is chosen; "" before anything is
    chosen: str
    in_hand: CardView | None  # the chosen card
    can_play: bool
    news: str
    swapping: bool
    teaching: bool

    @property
    def prompts_as_data(self) -> dict[str, object]:
        return {key: vars(prompt) for key, prompt in self.prompts.items()}


class ChallengeView(NamedTuple):
    creature: CardView
    target: CardView
    side: str
    sum: str


def board_view(
    visit: PageVisit, game: MatchGame, legal: Legal, chosen: Play | None, *, swapping: bool
) -> BoardView:
    match, board = game.state, game.state.board
    assert board
    team = match.turn.team
    in_view = (*board.squares, *board.pool(Team.ONE), *board.pool(Team.TWO))
    views = {card: card_view(board, card) for card in in_view if card is not None}
    teaching = not swapping and _is_teaching(visit, game)
    to_play = {} if swapping else Prompts(match, board, views, legal, teaching=teaching).by_key
    playable = [
        card for card in board.pool(team) if not swapping and to_play[str(card)].is_playable
    ]
    tip = _("Tryck på en av era varelser.") if teaching and Action.DRAW in legal else ""
    prompts = {
        str(card): Prompt(view.name, view.explanation, tip=tip) for card, view in views.items()
    }
    prompts |= to_play
    latest = news(match.position) if _is_fresh(game) and not swapping else ""
    if swapping:
        advice = _("Byt ut ett kort eller behåll alla. Sedan är det nästa lags tur.")
        prompts[""] = Prompt(_("Kortpoolen är full."), advice)
    else:
        prompts[""] = _first_prompt(
            match, legal, latest, can_play=bool(playable), teaching=teaching
        )
    key = key_of(chosen) if chosen and key_of(chosen) in prompts else ""
    moving = _is_fresh(game) and not key and not swapping
    in_hand = chosen.card if chosen and key else None
    looks = {
        "drawn": _new_in_pools(match.position) if moving else (),
        "chosen": (in_hand,),
        "unplayable": () if swapping else {*board.pool(team)} - {*playable},
        "pointed-at": (_suggested(match, legal),) if teaching else (),
    }

    def in_pool(card: int) -> PoolCard:
        why_not = prompts[str(card)].text if card in looks["unplayable"] else ""
        own_looks = tuple(look for look, cards in looks.items() if card in cards)
        return PoolCard(str(card), views[card], card in playable, own_looks, why_not)

    return BoardView(
        _squares(match.position, views, prompts[key].marks, moving=moving),
        {each: [in_pool(card) for card in board.pool(each)] for each in Team},
        _steps(match.turn, legal),
        prompts,
        key,
        None if in_hand is None else views[in_hand],
        bool(playable),
        latest,
        swapping,
        teaching,
    )


def challenge_view(game: MatchGame) -> ChallengeView | None:
    """The challenge of a scenario card, just as its scenario comes up."""
    move, before = game.last_move, game.state.position.previous
    if not (move and move.action is Action.DRAW and move.board and before and before.board):
        return None
    play, won_by = move.board.play, move.board.won_by
    assert play
    assert won_by
    target = card_view(before.board, before.board.card_on(play.target))
    creature = card_view(before.board, play.card)
    return ChallengeView(creature, target, side_towards(play), sum_in_words(*won_by))


def note_taught(visit: PageVisit, game: MatchGame, response: Response) -> Response:
    if game.moves and _COOKIE not in visit.request.cookies:
        visit.set_cookie(response, _COOKIE, str(game.id), LONGEST_COOKIE)
    return response


def _is_teaching(visit: PageVisit, game: MatchGame) -> bool:
    """Whether to show the hints: in each team's first turn of the device's first board match."""
    first_match = visit.request.cookies.get(_COOKIE, str(game.id)) == str(game.id)
    return first_match and not game.state.position.turns_played.of(game.state.turn.team)


def _suggested(match: rules.Match, legal: Legal) -> int | None:
    for action in (Action.DEFEAT_CREATURE, Action.DRAW, Action.PLAY_EFFECT):
        if action in legal:
            return rules.legal_plays(match, action)[0].card
    return None


def _steps(turn: rules.Turn, legal: Legal) -> list[StepView]:
    steps = (
        (_("Effektkort"), Action.PLAY_EFFECT, turn.effect_played),
        (_("Varelse"), Action.DEFEAT_CREATURE, turn.creature_defeated),
        (_("Scenario"), Action.DRAW, turn.draw is not None),
    )
    return [
        StepView(name, "done" if done else "open" if action in legal else "closed")
        for name, action, done in steps
    ]


def _first_prompt(
    match: rules.Match, legal: Legal, latest: str, *, can_play: bool, teaching: bool
) -> Prompt:
    no_scenario = None if Action.DRAW in legal else rules.refusal(match, Action.DRAW)
    if no_scenario is rules.Reason.TOO_MANY_MOVES:
        return Prompt("", _("Matchen har blivit mycket lång. Avsluta den under ”Mer”."))
    if no_scenario is rules.Reason.DECK_EMPTY:
        latest = _("Det finns inga fler scenarier att dra.")
    if not can_play:
        is_full = match.board and not match.board.empty_squares()
        tip = _("Spelplanen är full.") if is_full else ""
        return Prompt(_("Ni har inget kort som går att spela."), latest, tip=tip)
    if Action.DEFEAT_CREATURE in legal:
        text = _("Ni kan besegra en varelse.")
        tip = _("Det ger 1 poäng. Sedan får ni utmana ett scenariokort.")
    else:
        text = _("Välj ett kort.") if no_scenario else _("Utmana ett scenariokort.")
        tip = _("Tryck på en av era varelser.") if not no_scenario else ""
    return Prompt(text, latest, tip=tip if teaching else "")


def _is_fresh(game: MatchGame) -> bool:
    """Whether the board results from a move or the deal, and not from undo or a cancelled draw."""
    return game.last_move is None or game.last_move.board is not None


def _new_in_pools(position: Position) -> set[int]:
    steps = position.move.board.steps if position.move and position.move.board else ()
    return {card for card, to in steps if to in POOLS.values()}


def _squares(
    position: Position, views: dict[int, CardView], marks: list[Mark], *, moving: bool
) -> list[SquareView]:
    board = position.board
    assert board
    motions = _motions(position, board) if moving else {}
    leaving = _leaving(position, board) if moving else {}
    return [
        SquareView(
            square_name(square),
            card,
            _("Tom ruta.") if card is None else views[card].in_words,
            None if card is None else views[card],
            None if card is None else board.held_by.get(card),
            "" if card is None else motions.get(card, ""),
            leaving.get(square),
            [mark for mark in marks if mark.square == square],
        )
        for square, card in enumerate(board.squares)
    ]


def _motions(position: Position, board: Board) -> dict[int, str]:
    move = position.move.board if position.move else board.setup.deal
    assert move
    arrival = "laid" if move.play else "dealt"
    return dict.fromkeys(move.turned, "turned") | {card: arrival for card, _to in move.steps}


def _leaving(position: Position, board: Board) -> dict[int, CardView]:
    """The cards that were on the board when it was last in view, and are gone now."""
    before = position.previous
    while before and before.turn.draw is not None:
        before = before.previous
    if not (before and before.board):
        return {}
    return {
        square: card_view(before.board, card)
        for square, card in enumerate(before.board.squares)
        if card is not None and card not in board.squares
    }
