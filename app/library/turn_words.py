"""What a turn and the help page say to the children. Admins translate these as terms."""

from collections.abc import Mapping
from functools import cache

from app.i18n import SWEDISH, _, current_language, speaking
from app.rules import Strategy


@cache
def strategy_texts(strategy: str, language: str) -> Mapping[str, str]:
    """A strategy's texts, in one of the interface's languages.

    The neutral question stands in for a missing follow-up, so it must be safe in any scenario.
    """
    with speaking(language):
        return {
            Strategy.DIRECT: {
                "strategy": _("Direkt aktion"),
                "in_short": _("Säg ifrån"),
                "meaning": _("Säg stopp, eller gå till den som är utsatt."),
                "prompt": _("Vad säger ni, och till vem? Säg orden högt."),
                "neutral_question": _("Tänk om det inte räcker. Vem kan hjälpa er?"),
                "to_take_along": _("Ett lugnt ”sluta” kan räcka. Säg det när det känns tryggt."),
            },
            Strategy.DISTRACT: {
                "strategy": _("Distraktion"),
                "in_short": _("Avbryt med något annat"),
                "meaning": _("Avbryt det som händer med något annat."),
                "prompt": _("Hur avbryter ni? Säg det högt, eller visa."),
                "neutral_question": _("Tänk om det börjar igen om en stund. Vad gör ni då?"),
                "to_take_along": _("Du kan avbryta utan att bråka. En fråga kan räcka."),
            },
            Strategy.COOPERATE: {
                "strategy": _("Kooperation"),
                "in_short": _("Ta hjälp"),
                "meaning": _("Ta hjälp av kompisar eller en vuxen."),
                "prompt": _("Vem ber ni om hjälp? Säg orden högt."),
                "neutral_question": _("Personen undrar vad som har hänt. Vad berättar ni?"),
                "to_take_along": _("Du är inte ensam. Att hämta hjälp är också att ingripa."),
            },
            Strategy.AFTERWARDS: {
                "strategy": _("Efter situation"),
                "in_short": _("Prata efteråt"),
                "meaning": _("Fråga hur personen mår, eller berätta för någon efteråt."),
                "prompt": _("Vem pratar ni med efteråt? Säg orden högt."),
                "neutral_question": _("Tänk om ni är oroliga nästa dag också. Vem går ni till?"),
                "to_take_along": _("Det är aldrig för sent att fråga: ”Hur mår du?”"),
            },
        }[Strategy(strategy)]


def strategy_text(strategy: str, part: str = "strategy") -> str:
    """One of a strategy's texts, by default its name, in the visitor's language."""
    return strategy_texts(strategy, current_language())[part]


@cache
def turn_texts(language: str) -> Mapping[str, str]:
    """A turn's texts in the order that they appear, in one of the interface's languages."""
    with speaking(language):
        return {
            "read": _("Läs högt"),
            "ask": _("Hur skulle ni ingripa?"),
            "may_pass": _("Vem som helst får svara. Ingen måste."),
            "then": _("Och sedan?"),
            "tap": _("Tryck här."),
            "reader": _("Någon annan läser högt"),
            "other_team_reads": _("Det andra laget läser högt"),
            "again": _("Vad gör ni nu? Svara högt."),
            "test": _("Bestäm ihop: Är svaret tryggt? Hjälper det?"),
            "tie": _("Tycker ni olika? Då lyckades det. Att hämta en vuxen räknas alltid."),
            "fail": _("Misslyckades"),
            "solve": _("Lyckades"),
            "which_types": _("Vilka typer av våld såg ni?"),
            "tick": _("Kryssa i en eller flera."),
            "answer": _("Svara"),
            "well_done": _("Bra ingripet!"),
            "well_tried": _("Bra att ni försökte!"),
            "how_to": _("Så kan man ingripa"),
            "their_way": _("Exempel på ert sätt"),
            "first_way": _("Ett sätt"),
            "second_try": _("Om det inte räcker, prova"),
            "show_example": _("Visa ett exempel"),
            "talk": _("Prata om det"),
            "need_to_talk": _("Vill du prata med någon?"),
        }


@cache
def help_texts(language: str) -> Mapping[str, str]:
    """What the help page says around its contacts, in one of the interface's languages."""
    with speaking(language):
        return {
            "talk_to_someone": _("Prata med någon"),
            "never_your_fault": _(
                "Har något hänt dig eller någon du känner? Det är aldrig ditt fel när någon gör "
                "dig eller andra illa, och du har rätt att få hjälp."
            ),
            "tell_one_more": _("Lyssnar inte den första du berättar för? Berätta för en till."),
        }


def shared_wordings() -> list[str]:
    """All of these texts in Swedish, which is the key that their translations are stored under."""
    strategies = (strategy_texts(each, SWEDISH) for each in Strategy)
    texts = (*strategies, turn_texts(SWEDISH), help_texts(SWEDISH))
    return [wording for each in texts for wording in each.values()]
