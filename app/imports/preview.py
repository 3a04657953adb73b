"""What the preview shows of an import: long lists a page at a time."""

import hashlib
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from app.imports.importing import Import
from app.imports.plan import Outcome, Plan, Step
from app.text import fold
from app.web.paging import find_page

PAGE_SIZE = 20
_MAX_WORDS = 30
SECTIONS: dict[str, tuple[Outcome, ...]] = {
    "faulty": ("faulty",),
    "changed": ("changed",),
    "added": ("added",),
    "alone": ("unchanged", "removed"),
}


@dataclass(frozen=True)
class Section:
    name: str
    steps: list[Step]  # of this page
    total: int
    page: int
    pages: int


class UnknownWord(NamedTuple):
    folded: str
    written: str
    rows: int
    suggestion: str | None


def sections(opened: Import, plans: list[Plan], pages: Mapping[str, str]) -> dict[str, Section]:
    lists = {
        name: [step for plan in plans for step in plan.having(*outcomes)]
        for name, outcomes in SECTIONS.items()
    }
    lists["alone"].sort(key=lambda step: step.outcome != "removed")  # the surprises first
    left_out = (row for sheet in opened.reading.picked for row in sheet.left_out)
    lists["left_out"] = [Step(row, "unchanged", row.content) for row in left_out]
    return {name: _section(name, steps, pages.get(name, "")) for name, steps in lists.items()}


def _section(name: str, steps: list[Step], wanted: str) -> Section:
    page = find_page(int(wanted[:6]) if wanted.isdecimal() else 1, len(steps), PAGE_SIZE)
    return Section(name, steps[page.rows], len(steps), page.number, page.last)


def unknown_words(opened: Import) -> list[UnknownWord]:
    """The commonest words that name no type, then those that the admin has already explained."""
    written = Counter(word for row in opened.reading.rows for word in row.unknown_types)
    words: dict[str, UnknownWord] = {}
    for word, rows in written.most_common(_MAX_WORDS):
        seen = words.get(fold(word), UnknownWord(fold(word), word, 0, opened.types.suggest(word)))
        words[seen.folded] = seen._replace(rows=seen.rows + rows)
    for folded, spelling in opened.wishes.spellings.items():
        words.setdefault(folded, UnknownWord(folded, spelling, 0, None))
    return list(words.values())


def fingerprint(plans: list[Plan]) -> str:
    """The form carries it, so that nothing is stored that the admin has not been shown."""
    digest = hashlib.sha256()
    for plan in plans:
        digest.update(repr(plan.into and plan.into.id).encode())
        for step in plan.having("added", "changed"):
            digest.update(repr((step.content, step.stored)).encode())
    return digest.hexdigest()
