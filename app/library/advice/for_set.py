"""Advice on a set as a whole: is the question worth asking, and can its readers read it?"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from app.db.tables.library import ViolenceType
from app.library.advice.guessing import best_fixed_answer
from app.library.advice.kinds import Advice, Kind
from app.library.advice.readability import lix, lix_limit
from app.library.scenario import ScenarioText
from app.web.language import _, localized

FEWEST_TO_JUDGE = 10  # a smaller set cannot be balanced
MAX_REQUIRED_SHARE = 0.8
MIN_ONE_TYPE_SHARE = 1 / 4
MIN_SEVERAL_TYPES_SHARE = 1 / 3
MAX_FIXED_ANSWER_SHARE = 0.3


def set_advice(
    scenarios: Sequence[ScenarioText], types: Sequence[ViolenceType], min_age: int | None = None
) -> list[Advice]:
    """Retired types are ignored, as they are in a match."""
    names = {kind.key: localized(kind.name).lower() for kind in types if not kind.retired}
    sensitive_types = {kind.key for kind in types if kind.sensitive}
    everything, usual = [], []
    for scenario in scenarios:
        if required := tuple(key for key in scenario.required if key in names):
            everything.append(replace(scenario, required=required))
            if not scenario.is_sensitive(sensitive_types):
                usual.append(everything[-1])

    found = list(_readability(scenarios, min_age))
    if len(everything) >= FEWEST_TO_JUDGE:
        found += [*_never_required(everything, names), *_balance(everything, names)]
    if FEWEST_TO_JUDGE <= len(usual) < len(everything):
        said = {advice.kind for advice in found}
        prefix = _("När de känsliga scenarierna inte är med: %(advice)s")
        found += [
            Advice(advice.kind, prefix % {"advice": advice.message})
            for advice in _balance(usual, names)
            if advice.kind not in said
        ]
    return found


def _readability(scenarios: Sequence[ScenarioText], min_age: int | None) -> Iterator[Advice]:
    index, limit = round(lix(scenario.text for scenario in scenarios), 1), lix_limit(min_age)
    if index > limit:
        message = _("Texterna är svårlästa för åldern (LIX %(lix)s). Sikta på under %(limit)s.")
        yield Advice(Kind.SET_HARD_TO_READ, message % {"lix": round(index), "limit": limit})


def _never_required(deck: Sequence[ScenarioText], names: Mapping[str, str]) -> Iterator[Advice]:
    required = {key for scenario in deck for key in scenario.required}
    if unused := [name for key, name in names.items() if key not in required]:
        message = _("Inget scenario kräver svaret %(types)s.") % {"types": ", ".join(unused)}
        yield Advice(Kind.TYPE_NEVER_REQUIRED, message)


def _balance(deck: Sequence[ScenarioText], names: Mapping[str, str]) -> Iterator[Advice]:
    for key, count in Counter(key for scenario in deck for key in scenario.required).items():
        if count / len(deck) > MAX_REQUIRED_SHARE:
            message = _("%(count)s av %(total)s scenarier kräver svaret %(type)s. Variera mer.")
            values = {"count": count, "total": len(deck), "type": names[key]}
            yield Advice(Kind.TYPE_NEARLY_ALWAYS_REQUIRED, message % values)
    single = sum(len(scenario.required) == 1 for scenario in deck)
    if single / len(deck) < MIN_ONE_TYPE_SHARE:
        message = _("%(count)s av %(total)s scenarier har bara en våldstyp. Sikta på en fjärdedel.")
        yield Advice(Kind.FEW_WITH_ONE_TYPE, message % {"count": single, "total": len(deck)})
    if (several := len(deck) - single) / len(deck) < MIN_SEVERAL_TYPES_SHARE:
        message = _("%(count)s av %(total)s scenarier har flera våldstyper. Sikta på en tredjedel.")
        yield Advice(Kind.FEW_WITH_SEVERAL_TYPES, message % {"count": several, "total": len(deck)})
    answer = best_fixed_answer(deck, names)
    if answer.share > MAX_FIXED_ANSWER_SHARE:
        message = _("Ett lag som alltid svarar %(types)s får rätt i %(count)s av %(total)s fall.")
        ticked = " + ".join(names[key] for key in answer.types)
        values = {"types": ticked, "count": round(answer.share * len(deck)), "total": len(deck)}
        yield Advice(Kind.FIXED_ANSWER, message % values)
