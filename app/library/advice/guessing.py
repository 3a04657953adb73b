"""How well a team can do by giving the same answer every time, without listening."""

import heapq
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from app.library.scenario import ScenarioText

_BEAM = 256  # exact up to eight types; twenty would give a million answers to try


class FixedAnswer(NamedTuple):
    types: tuple[str, ...]
    share: float  # of the scenarios in which it is right


def best_fixed_answer(scenarios: Sequence[ScenarioText], type_keys: Iterable[str]) -> FixedAnswer:
    """Ticks or leaves one type at a time, and keeps the answers that are still right most often."""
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
