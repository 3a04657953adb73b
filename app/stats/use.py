"""Use over time, summed for the page and written as a spreadsheet."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import date

from babel.dates import format_date
from openpyxl import Workbook
from openpyxl.styles import Font

from app.i18n import _, current_language
from app.library.turn_words import strategy_text
from app.library.use_counts import NO_SET, Use
from app.rules import Strategy
from app.spreadsheets.sheet import column_letter
from app.spreadsheets.workbook import saved, text_cell

Counts = Counter[str]  # by `Use` and `Strategy`
CountsByMonthAndSet = dict[tuple[str, int], Counts]


@dataclass(frozen=True)
class Month:
    first_day: date
    counts: Counts

    def name(self, pattern: str = "LLLL y") -> str:
        return format_date(self.first_day, pattern, current_language()).rstrip(".")


@dataclass(frozen=True)
class Period:
    months: list[Month]
    by_set: dict[int, Counts]
    total: Counts


def twelve_months(use: CountsByMonthAndSet, last_year: int, last_month: int) -> Period:
    first = last_year * 12 + last_month - 12
    days = [date(number // 12, number % 12 + 1, 1) for number in range(first, first + 12)]
    months = {f"{day:%Y-%m}": Month(day, Counter()) for day in days}
    by_set, total = defaultdict[int, Counts](Counter), Counter[str]()
    for (month, set_id), counts in use.items():
        if month in months:
            for sums in (months[month].counts, by_set[set_id], total):
                sums.update(counts)
    return Period(list(months.values()), dict(by_set), total)


def years_in(use: CountsByMonthAndSet) -> list[int]:
    return sorted({int(month[:4]) for month, _set_id in use}, reverse=True)


def column_names() -> dict[str, str]:
    return {
        Use.MATCH: _("Matcher"),
        Use.LESSON: _("Lektioner"),
        Use.CLASS: _("Nya klasser"),
        Use.SCENARIO: _("Spelade scenarier"),
        **{strategy: strategy_text(strategy) for strategy in Strategy},
    }


def as_xlsx(use: CountsByMonthAndSet, set_names: dict[int, str]) -> bytes:
    """A row for each month and set, which a pivot table can sum either way."""
    book, columns = Workbook(), column_names()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = _("Användning"), "A2"
    sheet.append([_("Månad"), _("Set"), *columns.values()])
    for (month, set_id), counts in use.items():
        name = None if set_id == NO_SET else text_cell(sheet, set_names.get(set_id, ""))
        sheet.append([month, name, *(counts[kind] for kind in columns)])
    for number, cell in enumerate(sheet[1], start=1):
        cell.font = Font(bold=True)
        sheet.column_dimensions[column_letter(number)].width = 18
    sheet.column_dimensions["B"].width = 36
    return saved(book)
