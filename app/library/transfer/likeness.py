"""Which stored scenario a row is a lightly corrected copy of."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from app.library.scenario import ScenarioText
from app.library.sheets.words import wording

ALIKE = 0.8
ALIKE_WITH_SAME_TITLE = 0.6
_CANDIDATES = 3
_LOOKUPS = 400


def alike(
    new: Mapping[int, ScenarioText], old: Mapping[int, ScenarioText]
) -> Iterator[tuple[int, int]]:
    """Pairs of a new and an old key, the most alike first. A key may be in several."""
    if not new or not old:
        return
    having = defaultdict[str, list[int]](list)
    for key, scenario in old.items():
        for word in _words(scenario):
            having[word].append(key)
    scored = []
    for key, scenario in new.items():
        pieces = _pieces(scenario.text)
        for candidate in _candidates(scenario, having):
            other = _pieces(old[candidate].text)
            score = 2 * len(pieces & other) / (len(pieces) + len(other))
            same_title = scenario.title and scenario.title == old[candidate].title
            if score >= (ALIKE_WITH_SAME_TITLE if same_title else ALIKE):
                scored.append((-score, key, candidate))
    for _score, key, candidate in sorted(scored):
        yield key, candidate


def _words(scenario: ScenarioText) -> set[str]:
    return set(f"{scenario.title} {scenario.text}".casefold().split())


def _candidates(scenario: ScenarioText, having: Mapping[str, list[int]]) -> list[int]:
    """Those that share its rarest words. Comparing all pairs would take minutes."""
    shared = Counter[int]()
    words = sorted(_words(scenario) & having.keys(), key=lambda word: (len(having[word]), word))
    lookups = _LOOKUPS
    for word in words:
        shared.update(having[word][:lookups])
        lookups -= len(having[word])
        if lookups <= 0:
            break
    return [key for key, _count in shared.most_common(_CANDIDATES)]


def _pieces(text: str) -> set[str]:
    """Runs of three letters, most of which a typo leaves as they were."""
    padded = f"  {wording(text)} "
    return {padded[start : start + 3] for start in range(len(padded) - 2)}
