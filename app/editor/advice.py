"""What would make a scenario or a set better. Unlike a fault, advice never stops a save."""

import heapq
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from app.editor.violence_types import ViolenceTypes
from app.i18n import _, localized
from app.library.scenario import ScenarioText
from app.library.similarity import alike
from app.text import shorten


class Kind(StrEnum):
    TOO_LONG = auto()
    HARD_TO_READ = auto()
    MISSING_PARTS = auto()
    MANY_ACCEPTED = auto()
    NEAR_DUPLICATE = auto()

    TYPE_NEVER_REQUIRED = auto()
    TYPE_NEARLY_ALWAYS_REQUIRED = auto()
    FEW_WITH_ONE_TYPE = auto()
    FEW_WITH_SEVERAL_TYPES = auto()
    SET_HARD_TO_READ = auto()


class Advice(NamedTuple):
    kind: Kind
    message: str
    field: str = ""  # of ScenarioText, when the advice concerns one


_WORD = re.compile(r"[^\W_]+(?:[-’':][^\W_]+)*")
_SENTENCE_END = re.compile(r"[.!?…]+[\"”’')]*(?=\s|$)|\n")
_LONGEST_SHORT_WORD = 6


def words(text: str) -> list[str]:
    return _WORD.findall(text)


def lix(texts: Iterable[str]) -> float:
    whole = "\n".join(texts)
    lengths = [len(word) for word in words(whole)]
    if not lengths:
        return 0
    sentences = sum(1 for part in _SENTENCE_END.split(whole) if _WORD.search(part))
    long_words = sum(length > _LONGEST_SHORT_WORD for length in lengths)
    return len(lengths) / sentences + 100 * long_words / len(lengths)


def lix_limit(min_age: int | None) -> int:
    """For a set's youngest readers. The game is made for those aged 10–12."""
    if min_age is None or min_age < 13:
        return 30
    return 35 if min_age < 17 else 45


_BEAM = 256  # answers kept at each step of the search; exact for up to eight types


class FixedAnswer(NamedTuple):
    types: tuple[str, ...]
    share: float  # of the scenarios in which it is right


def best_fixed_answer(scenarios: Sequence[ScenarioText], type_keys: Iterable[str]) -> FixedAnswer:
    """The one set of ticks that is right in the most scenarios, found by a beam search."""
    answers: list[tuple[tuple[str, ...], int]] = [((), _bits(True for _scenario in scenarios))]
    for key in type_keys:
        may_leave = _bits(key not in s.required for s in scenarios)
        may_tick = _bits(key in s.required or key in s.accepted for s in scenarios)
        left = [(types, right & may_leave) for types, right in answers]
        ticked = [((*types, key), right & may_tick) for types, right in answers]
        answers = heapq.nlargest(_BEAM, left + ticked, key=lambda answer: answer[1].bit_count())
    types, right = answers[0]
    return FixedAnswer(types, right.bit_count() / max(len(scenarios), 1))


def _bits(flags: Iterable[bool]) -> int:
    """A set of scenarios as one bit each."""
    return int("0" + "".join("1" if flag else "0" for flag in flags), 2)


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


FEWEST_TO_JUDGE = 10  # scenarios; a smaller set gets no advice on balance
MAX_REQUIRED_SHARE = 0.8
MIN_ONE_TYPE_SHARE = 1 / 4
MIN_SEVERAL_TYPES_SHARE = 1 / 3


def set_advice(
    scenarios: Sequence[ScenarioText], types: ViolenceTypes, min_age: int | None = None
) -> list[Advice]:
    """Retired types are ignored, as they are in a match."""
    names = {kind.key: localized(kind.name).lower() for kind in types.all if not kind.retired}
    # A set may well leave out what is sensitive.
    usual_names = {key: name for key, name in names.items() if key not in types.sensitivity.types}
    everything, usual = [], []
    for scenario in scenarios:
        if required := tuple(key for key in scenario.required if key in names):
            everything.append(scenario.changed(required=required))
            if not types.is_sensitive(scenario):
                usual.append(everything[-1])

    found = list(_readability(scenarios, min_age))
    if len(everything) >= FEWEST_TO_JUDGE:
        found += [*_never_required(everything, usual_names), *_balance(everything, names)]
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
