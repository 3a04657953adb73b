"""What a part reports."""

import os
from collections.abc import Awaitable, Callable
from statistics import median, quantiles
from typing import NamedTuple

RUNS = 5

Request = Callable[[], Awaitable[float]]  # returns the seconds that it took


class Figure(NamedTuple):
    text: str
    passed: bool | None = None  # None for a figure that a noisy machine could spoil


def scaled(amount: float) -> float:
    """SCALE=0.1 makes the long parts short, to see that they run."""
    return amount * float(os.environ.get("SCALE", 1))


def p99(samples: list[float]) -> float:
    return quantiles(samples, n=100, method="inclusive")[98]


async def compare(small: Request, large: Request, times: int) -> tuple[float, str]:
    """How many times longer `large` takes, and the same in words."""
    runs = []
    for _ in range(RUNS):
        one, other = [median([await ask() for _ in range(times)]) for ask in (small, large)]
        runs.append((one, other, other / one))
    one, other, ratio = map(median, zip(*runs, strict=True))
    return ratio, f"{one * 1000:.1f} and {other * 1000:.1f} ms, {ratio:.2f} times"
