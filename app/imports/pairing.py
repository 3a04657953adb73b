"""Matching each of a file's rows with a stored scenario."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable
from itertools import chain

from app.imports.stored import Stored
from app.library.in_bulk import OUR_KEY
from app.library.similarity import alike
from app.spreadsheets.rows import Row


def pair(rows: list[Row], stored: list[Stored], kept_apart: set[int]) -> dict[int, Stored]:
    """The match for each row, by its index. Rows in `kept_apart` match only on identical text."""
    pairs: dict[int, Stored] = {}
    free = {each.id: each for each in sorted(stored, key=lambda each: each.removed)}
    new = [row.identity for row in rows]
    old = {each.id: each.identity for each in stored}
    earlier = {identity: each.id for each in stored for identity in each.earlier_identities}

    def pair_equal(key_of: Callable[[str, str], Hashable], skip: Collection[int] = ()) -> None:
        waiting = defaultdict[Hashable, list[int]](list)
        for scenario_id in reversed(free):
            waiting[key_of(*old[scenario_id])].append(scenario_id)
        for index, identity in enumerate(new):
            if index not in pairs and index not in skip and (ids := waiting[key_of(*identity)]):
                pairs[index] = free.pop(ids.pop())

    pair_equal(lambda key, text: (key, text))
    for index, identity in enumerate(new):
        if index not in pairs and index not in kept_apart and earlier.get(identity) in free:
            pairs[index] = free.pop(earlier[identity])
    # Every file numbers its rows from 1. Numbers are ids only if most have the set's texts.
    numbered = {i for i, (key, text) in enumerate(new) if text and key.rstrip(".").isdigit()}
    without_id = numbered if len(numbered & pairs.keys()) * 2 <= len(numbered) else set()
    without_id |= {index for index, row in enumerate(rows) if not row.id}
    pair_equal(lambda _key, text: text)
    pair_equal(lambda key, _text: key, kept_apart | without_id)

    unpaired = {i: row.content for i, row in enumerate(rows) if i not in pairs}
    once_said = {text: scenario_id for (_key, text), scenario_id in earlier.items()}
    for index, scenario_id in chain(
        ((i, once_said[new[i][1]]) for i in unpaired if new[i][1] in once_said),
        alike(unpaired, {s.id: s.content for s in free.values()}),
    ):
        if index in pairs or index in kept_apart or scenario_id not in free:
            continue
        # Different ids that people chose mean different scenarios, however alike the texts.
        if index in without_id or free[scenario_id].key.startswith(OUR_KEY):
            pairs[index] = free.pop(scenario_id)
    return pairs
