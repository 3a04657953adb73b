"""LIX, the Swedish readability index: words per sentence plus the percentage of long words."""

import re
from collections.abc import Iterable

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
