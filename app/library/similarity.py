"""Which stored scenario a row is a lightly corrected copy of."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import chain, islice, pairwise

from app.library.scenario import ScenarioText
from app.text import wording

ALIKE = 0.8
ALIKE_WITH_SAME_TITLE = 0.6
_CANDIDATES = 3
_LOOKUPS = 100
_WORDS = 60
_REMEMBERED = 200  # texts whose trigrams are cached, at 20 KB each


def alike(
    new: Mapping[int, ScenarioText], old: Mapping[int, ScenarioText]
) -> Iterator[tuple[int, int]]:
    """Pairs of a new and an old key, the most alike first. A key may be in several."""
    if not new or not old:
        return
    having = defaultdict[str, list[int]](list)
    for key, scenario in old.items():
        for phrase in _phrases(scenario):
            having[phrase].append(key)
    scored, pieces_of = [], lru_cache(_REMEMBERED)(_trigrams)
    for key, scenario in new.items():
        for candidate in _candidates(scenario, having):
            pieces, other = pieces_of(scenario.text), pieces_of(old[candidate].text)
            score = 2 * len(pieces & other) / (len(pieces) + len(other))
            same_title = scenario.title and scenario.title == old[candidate].title
            if score >= (ALIKE_WITH_SAME_TITLE if same_title else ALIKE):
                scored.append((-score, key, candidate))
    for _score, key, candidate in sorted(scored):
        yield key, candidate


def _phrases(scenario: ScenarioText) -> list[str]:
    """A scenario's title, and each pair of adjacent words."""
    words = ["", *scenario.text.casefold().split()[:_WORDS], ""]
    return list(filter(None, dict.fromkeys([scenario.title, *map(" ".join, pairwise(words))])))


def _candidates(scenario: ScenarioText, having: Mapping[str, list[int]]) -> list[int]:
    """The texts that share its rarest phrases. Comparing all pairs would take minutes."""
    holders = [having[phrase] for phrase in _phrases(scenario) if phrase in having]
    holders.sort(key=len)
    shared = Counter(islice(chain.from_iterable(holders), _LOOKUPS))
    best = shared.most_common(_CANDIDATES)
    return [key for key, count in best if count * 2 >= best[0][1]]


def _trigrams(text: str) -> set[tuple[str, str, str]]:
    """A text's trigrams (runs of three letters), most of which a typo leaves unchanged."""
    padded = f"  {wording(text)} "
    return set(zip(padded, padded[1:], padded[2:], strict=False))
