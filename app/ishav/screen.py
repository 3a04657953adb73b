"""The screen that a game is on. Its templates are given no hidden cards."""

from dataclasses import dataclass

from fastapi import Response

from app.i18n import _
from app.ishav.cards import AnimalView, animal_view
from app.ishav.log import IshavGame
from app.ishav.rules.choices import why_not
from app.ishav.rules.events import Drew
from app.ishav.rules.moves import Action, Move, Reason
from app.ishav.rules.state import Phase, State
from app.ishav.story import power_before, tell
from app.text import isolated
from app.web.visit import PageVisit


@dataclass(frozen=True, slots=True)
class PlayerView:
    number: int  # the seat, from 1
    name: str
    animals: int
    function_cards: int
    on_table: AnimalView | None
    in_meeting: bool


def default_name(number: int) -> str:
    return _("Spelare %(number)s") % {"number": number}


def player_views(state: State) -> list[PlayerView]:
    return [
        PlayerView(
            seat + 1,
            isolated(player.name) or default_name(seat + 1),
            state.seats[seat].animals_left,
            len(state.seats[seat].function_cards),
            _on_table(state, seat),
            in_meeting=state.phase is not Phase.TIE and state.opponent(seat) is not None,
        )
        for seat, player in enumerate(state.setup.players)
    ]


def show_screen(
    visit: PageVisit,
    game: IshavGame,
    *,
    screen: str | None = None,
    notice: str | None = None,
    status: int = 200,
    **extra: object,
) -> Response:
    """`screen` names one to show in place of the table's own, such as a hand."""
    state, players = game.state, player_views(game.state)
    over = state.over
    why_not_undo = why_not(state, Move(Action.UNDO))
    if not over and why_not_undo is Reason.TOO_MANY_MOVES:
        notice = explain(Reason.TOO_MANY_MOVES)
    context = {
        "token": game.token,
        "seen": game.moves,
        "real_dice": state.setup.real_dice,
        "over": over,
        "players": players,
        "player": players[state.turn],
        "winner": None if state.winner is None else players[state.winner],
        "tied": [players[seat] for seat in state.tied],
        "waiting": [each for each in players if each.on_table and not each.in_meeting and not over],
        "drew": next((players[e.seat] for e in state.events if isinstance(e, Drew)), None),
        "mid_roll": state.mid_roll,
        "story": tell(state, [player.name for player in players]),
        "undo": state.undo.move if state.undo and not why_not_undo else None,
        "notice": notice,
    }
    return visit.render(f"ishav/screens/{screen or state.phase}.html", status, **context | extra)


def _on_table(state: State, seat: int) -> AnimalView | None:
    if (fighter := state.seats[seat].fighter) is None:
        return None
    opponent, before = state.facing(seat), power_before(state, seat)
    return animal_view(fighter, opponent, state.setup.advantages, before)


def explain(reason: Reason) -> str:
    return {
        Reason.NUMBER_OF_PLAYERS: _("Kortleken räcker inte till så många spelare."),
        Reason.GAME_OVER: _("Spelet är redan slut."),
        Reason.TOO_MANY_MOVES: _(
            "Spelet har blivit mycket långt. Avsluta det och starta ett nytt."
        ),
        Reason.NOT_NOW: _("Det går inte att göra just nu."),
        Reason.NOT_YOUR_TURN: _("Vänta tills det är din tur."),
        Reason.NO_SUCH_CARD: _("Det kortet finns inte på handen."),
        Reason.NO_SUCH_FACE: _("Tryck på det som tärningen visar, från 1 till 6."),
        Reason.APP_ROLLS: _("I det här spelet slår surfplattan tärningarna."),
        Reason.NOT_IN_MEETING: _("Vänta tills ditt djur möter ett annat."),
        Reason.UNHURT: _("Ditt djur har redan full kraft."),
        Reason.NOTHING_TO_UNDO: _("Det finns inget att ångra."),
    }[reason]
