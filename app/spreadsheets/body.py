"""The rows below the headers, as a person sees them: a merged cell belongs to all its rows."""

from bisect import bisect_right
from collections import defaultdict

from app.spreadsheets.layout import Layout
from app.spreadsheets.sheet import Allowance, Cells, Sheet
from app.text import clean


def body_rows(sheet: Sheet, layout: Layout) -> dict[int, Cells]:
    rows = {
        row: cells
        for row in sorted(sheet.rows)
        if row > layout.header.last_row
        and (cells := {at: text for at, cell in sheet.rows[row].items() if (text := clean(cell))})
    }
    numbers, allowance = list(rows), Allowance()
    text_columns = {column.number for column in layout.holding("text")}
    continued: dict[int, int] = {}
    shared = defaultdict[int, Cells](dict)
    for merge in sheet.merges:
        if cell := rows.get(merge.top, {}).get(merge.left):
            below = numbers[bisect_right(numbers, merge.top) : bisect_right(numbers, merge.bottom)]
            allowance.spend(len(below), len(below) * len(cell))
            for row in below:
                shared[row][merge.left] = cell
                if merge.left in text_columns:
                    continued[row] = merge.top
    for row in numbers:
        if row not in continued:
            rows[row] = shared.get(row, {}) | rows[row]
        elif continued[row] in rows:
            _append(rows[continued[row]], rows.pop(row), allowance)
    return rows


def _append(first: Cells, continuation: Cells, allowance: Allowance) -> None:
    """A scenario that is merged over several rows has, say, one type of violence on each."""
    for column, cell in continuation.items():
        if cell != first.get(column):
            first[column] = f"{first[column]}\n{cell}" if column in first else cell
            allowance.spend(0, len(first[column]))


def banner_rows(sheet: Sheet, layout: Layout) -> set[int]:
    """Rows with one cell merged across both required columns, such as a heading "Rasten"."""
    needed = [c.number for c in layout.holding("text")[:1] + layout.holding("required")[:1]]
    return {
        merge.top
        for merge in sheet.merges
        if len(sheet.rows.get(merge.top, ())) == 1
        and all(merge.left <= column <= merge.right for column in needed)
    }
