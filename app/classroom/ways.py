"""Which ways of stepping in a class chooses, and which it avoids."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from app.rules import Draw, Strategy

# A figure from fewer tables is not projected, since the class could tell whose it is.
MIN_TABLES = 3


def way_chosen(draw: Draw) -> str:
    """Empty if the team named none, or the harder variant chose for it."""
    return "" if draw.strategy else draw.tried or ""


@dataclass
class Ways:
    counts: Counter[str] = field(default_factory=Counter)
    tables: set[int] = field(default_factory=set)  # that have chosen any

    def count(self, table: int, ways: Iterable[str]) -> None:
        for way in filter(None, ways):
            self.counts[way] += 1
            self.tables.add(table)

    def add(self, other: "Ways") -> None:
        self.counts += other.counts
        self.tables |= other.tables

    @property
    def may_be_projected(self) -> bool:
        return len(self.tables) >= MIN_TABLES

    @property
    def most(self) -> list[Strategy]:
        return self._chosen(max(self.counts[way] for way in Strategy))

    @property
    def least(self) -> list[Strategy]:
        return self._chosen(min(self.counts[way] for way in Strategy))

    def _chosen(self, times: int) -> list[Strategy]:
        """The ways that were chosen this many times, or none if all four were."""
        found = [way for way in Strategy if self.counts[way] == times]
        return found if len(found) < len(Strategy) else []
