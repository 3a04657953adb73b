"""Advice on one scenario."""

from collections.abc import Iterator, Mapping, Sequence

from app.library.advice.kinds import Advice, Kind
from app.library.advice.readability import lix, lix_limit, words
from app.library.scenario import ScenarioText
from app.library.sheets.words import shorten
from app.library.transfer.likeness import alike
from app.web.language import _

MAX_WORDS = 60
MAX_ACCEPTED = 2
LIX_MARGIN = 15  # in a text this short, one long word moves LIX by three


def scenario_advice(
    scenario: ScenarioText, others: Sequence[ScenarioText] = (), min_age: int | None = None
) -> list[Advice]:
    """`others` is the rest of its set."""
    twins = (others[other] for _key, other in alike({0: scenario}, dict(enumerate(others))))
    return list(_advice(scenario, next(twins, None), min_age))


def set_scenarios_advice(
    scenarios: Mapping[int, ScenarioText], min_age: int | None = None
) -> dict[int, list[Advice]]:
    """The advice on every scenario in a set, by its key, in one pass."""
    twins: dict[int, ScenarioText] = {}
    for key, other in alike(scenarios, scenarios):
        if key != other:
            twins.setdefault(key, scenarios[other])
    return {key: list(_advice(text, twins.get(key), min_age)) for key, text in scenarios.items()}


def _advice(
    scenario: ScenarioText, twin: ScenarioText | None, min_age: int | None
) -> Iterator[Advice]:
    if (count := len(words(scenario.text))) > MAX_WORDS:
        message = _("Texten har %(count)s ord. Fler än %(limit)s blir tungt att läsa högt.")
        yield Advice(Kind.TOO_LONG, message % {"count": count, "limit": MAX_WORDS}, "text")
    if (index := round(lix([scenario.text]))) > lix_limit(min_age) + LIX_MARGIN:
        message = _("Texten är svårläst (LIX %(lix)s). Prova kortare ord och meningar.")
        yield Advice(Kind.HARD_TO_READ, message % {"lix": index}, "text")
    if missing := _missing_parts(scenario):
        message = _("Det här saknas: %(parts)s.") % {"parts": ", ".join(missing.values())}
        yield Advice(Kind.MISSING_PARTS, message, next(iter(missing)))
    if (count := len(set(scenario.accepted).difference(scenario.required))) > MAX_ACCEPTED:
        message = _("%(count)s våldstyper godtas också. Med fler än två blir det lätt att gissa.")
        yield Advice(Kind.MANY_ACCEPTED, message % {"count": count}, "accepted")
    if twin:
        message = _("Texten är nästan likadan som i ”%(title)s”.")
        title = shorten(twin.title or twin.text)
        yield Advice(Kind.NEAR_DUPLICATE, message % {"title": title}, "text")


def _missing_parts(scenario: ScenarioText) -> dict[str, str]:
    parts = {
        "title": _("titel"),
        "explanation": _("förklaring"),
        "direct": _("exempel på direkt aktion"),
        "distract": _("exempel på distraktion"),
        "cooperate": _("exempel på kooperation"),
        "afterwards": _("exempel på efter situation"),
        "question": _("diskussionsfråga"),
        "topics": _("ämnen"),
    }
    return {field: name for field, name in parts.items() if not getattr(scenario, field)}
