"""Why a move was refused, in words for the table."""

from app.i18n import _
from app.ishav.rules.moves import Reason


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
