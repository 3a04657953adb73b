"""Long lists, a page at a time."""

from math import ceil
from typing import NamedTuple


class Page(NamedTuple):
    number: int  # from 1
    last: int
    rows: slice


def find_page(wanted: int, total: int, size: int) -> Page:
    """The nearest that exists, since a list may have shrunk. An empty list has one page."""
    last = max(ceil(total / size), 1)
    number = min(max(wanted, 1), last)
    return Page(number, last, slice((number - 1) * size, number * size))
