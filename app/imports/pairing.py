"""Which stored scenario each row is, so that importing a file again makes no duplicates."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable
from typing import NamedTuple

from app.library.in_bulk import OUR_KEY
from app.library.scenario import ScenarioText
from app.library.similarity import alike
from app.spreadsheets.rows import Row
from app.text import clean, wording


class Stored(NamedTuple):
    id: int
    key: str
    removed: bool
    content: ScenarioText


def pair(rows: list[Row], stored: list[Stored], kept_apart: Collection[int]) -> dict[int, Stored]:
    """By index into `rows`. Those in `kept_apart` pair only with the very same text."""
    pairs: dict[int, Stored] = {}
    free = {each.id: each for each in sorted(stored, key=lambda each: each.removed)}
    new = [(row.id, wording(row.content.text)) for row in rows]
    old = {each.id: (clean(each.key), wording(clean(each.content.text))) for each in stored}

    def pair_equal(sign: Callable[[str, str], Hashable], passing: Collection[int] = ()) -> None:
        waiting = defaultdict[Hashable, list[int]](list)
        for scenario_id in reversed(free):
            waiting[sign(*old[scenario_id])].append(scenario_id)
        for index, identity in enumerate(new):
            if index not in pairs and index not in passing and (ids := waiting[sign(*identity)]):
                pairs[index] = free.pop(ids.pop())

    pair_equal(lambda key, text: (key, text))
    # The text goes before the id, since ids are often row numbers that shift with a new row.
    pair_equal(lambda _key, text: text)
    pair_equal(lambda key, _text: key, kept_apart)

    unpaired = {i: row.content for i, row in enumerate(rows) if i not in pairs}
    for index, scenario_id in alike(unpaired, {s.id: s.content for s in free.values()}):
        if index in pairs or index in kept_apart or scenario_id not in free:
            continue
        # Two ids that people have chosen are two scenarios, however alike.
        if not rows[index].id or free[scenario_id].key.startswith(OUR_KEY):
            pairs[index] = free.pop(scenario_id)
    return pairs
