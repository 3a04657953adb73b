"""The debrief as a workbook."""

from openpyxl import Workbook
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from app.classroom.slides.debrief import Debrief
from app.i18n import _, current_language, localized
from app.library.turn_words import strategy_texts
from app.rules import Strategy
from app.spreadsheets.workbook import saved, text_cell

Row = list[str | int]
_WIDEST = 60


def as_workbook(debrief: Debrief, *, with_skips: bool) -> bytes:
    """A substitute is not told of skips."""
    book = Workbook()
    book.remove(book.worksheets[0])
    _add_sheet(book, _("Sätt att ingripa"), _way_rows(debrief))
    _add_sheet(book, _("Scenarier"), _scenario_rows(debrief))
    _add_sheet(book, _("Våldstyper"), _type_rows(debrief))
    totals: list[Row] = [[_("Antal bord"), _("Bytta scenarier")], [debrief.tables, debrief.skipped]]
    _add_sheet(book, _("Lektionen"), totals if with_skips else [row[:1] for row in totals])
    return saved(book)


def _way_rows(debrief: Debrief) -> list[Row]:
    rows: list[Row] = [
        [strategy_texts(way, current_language())["strategy"], debrief.ways.counts[way]]
        for way in Strategy
    ]
    return [[_("Sätt"), _("Valdes")], *rows]


def _scenario_rows(debrief: Debrief) -> list[Row]:
    names = {figures.kind.key: localized(figures.kind.name) for figures in debrief.types}
    rows: list[Row] = [
        [_("Titel"), _("Scenario"), _("Våldstyper"), _("Diskussionsfråga")],
    ]
    rows[0] += [_("Bord som mötte det"), _("Bord som svarade"), _("Fel svar"), _("Inte löst")]
    for figures in debrief.scenarios:
        scenario = figures.scenario
        required = ", ".join(names[key] for key in scenario.required if key in names)
        counts = [figures.met, figures.answered, figures.wrong, figures.unsolved]
        rows.append([scenario.title, scenario.text, required, scenario.question, *counts])
    return rows


def _type_rows(debrief: Debrief) -> list[Row]:
    header: Row = [_("Våldstyp"), _("Fanns med"), _("Missades"), _("Sågs där det inte fanns")]
    rows: list[Row] = [
        [localized(figures.kind.name), figures.required, figures.missed, figures.mistaken]
        for figures in debrief.types
    ]
    return [header, *rows]


def _add_sheet(book: Workbook, title: str, rows: list[Row]) -> None:
    sheet = book.create_sheet(title)
    sheet.freeze_panes = "A2"
    for column, values in enumerate(zip(*rows, strict=True), start=1):
        width = min(_WIDEST, max(len(str(value)) for value in values) + 3)
        sheet.column_dimensions[get_column_letter(column)].width = width
    for row in rows:
        sheet.append([text_cell(sheet, cell) if isinstance(cell, str) else cell for cell in row])
    for header in sheet[1]:
        header.font = Font(bold=True)
