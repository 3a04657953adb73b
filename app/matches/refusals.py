"""Why a move was refused, in words for the table."""

from app.i18n import _
from app.rules import Reason


def explain(reason: Reason) -> str:
    return {
        Reason.MATCH_OVER: _("Matchen är redan slut."),
        Reason.TOO_MANY_MOVES: _("Matchen har blivit mycket lång. Avsluta den och starta en ny."),
        Reason.SCENARIO_UNFINISHED: _("Gör klart scenariot först."),
        Reason.OUT_OF_ORDER: _("Det går inte att göra just nu."),
        Reason.CREATURE_DEFEATED: _("Ett lag kan bara besegra en varelse per spelrunda."),
        Reason.NO_CARDS: _("I den här matchen ger bara scenarierna poäng."),
        Reason.DECK_EMPTY: _("Det finns inga fler scenarier att dra."),
        Reason.ALREADY_ANSWERED: _("Scenariot är redan besvarat och går inte att byta."),
        Reason.NOTHING_TO_UNDO: _("Det finns inget att ångra."),
        Reason.BELOW_ZERO: _("Ett lag kan inte ha mindre än 0 poäng."),
        Reason.MATCH_DECIDED: _("Matchen är avgjord. Tryck på ”Visa resultatet”."),
        Reason.STRATEGY_NEEDED: _("Välj symbolen som ni utmanade."),
        Reason.EMPTY_ANSWER: _("Vilket våld såg ni? Kryssa i minst en ruta."),
    }[reason]
