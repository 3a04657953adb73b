"""What a part reports."""

from statistics import quantiles
from typing import NamedTuple

RUNS = 5


class Figure(NamedTuple):
    text: str
    met: bool  # its target


def p99(samples: list[float]) -> float:
    return quantiles(samples, n=100)[98]
