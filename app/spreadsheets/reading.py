"""A file's sheets as scenarios, given what the admin has decided about them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from app.i18n import _
from app.spreadsheets.choices import Choices
from app.spreadsheets.layout import find_layout
from app.spreadsheets.rows import Row
from app.spreadsheets.sheet import MAX_SCENARIOS, Sheet, UnreadableError
from app.spreadsheets.sheet_reading import SheetReading, read_rows
from app.spreadsheets.type_names import TypeNames
from app.text import fold, shorten

_ABOUT_THE_FILE = re.compile(r"(instruktion|instruction|exempel|example|las mig|read ?me)\w*")


@dataclass(frozen=True)
class Reading:
    sheets: list[SheetReading]

    @property
    def picked(self) -> list[SheetReading]:
        return [sheet for sheet in self.sheets if sheet.picked]

    @property
    def rows(self) -> list[Row]:
        return [row for sheet in self.picked for row in sheet.rows]

    def faults(self) -> Iterator[str]:
        """Everything that stops the import, each with its place in the file."""
        for sheet in self.picked:
            yield from (self._in(sheet.index, fault) for fault in sheet.faults)
            for row in sheet.rows:
                yield from (f"{self.place(row, f.column)}: {f.message}" for f in row.faults)
        if not self.rows and not any(sheet.faults for sheet in self.picked):
            yield _("Det finns inga scenarier att importera.")

    def notes(self, *, unpicked: bool = True) -> Iterator[str]:
        """What the file holds that is not imported."""
        for sheet in self.sheets if unpicked else self.picked:
            if not sheet.picked:
                yield _("Bladet ”%(name)s” läses inte.") % {"name": sheet.name}
                continue
            if ignored := ", ".join(column.label for column in sheet.layout.ignored):
                note = _("Kolumner som inte läses: %(columns)s.") % {"columns": ignored}
                yield self._in(sheet.index, note)
            if sheet.passed_over:
                note = _("Rader som inte läses (rubriker, anteckningar, dubbletter): %(rows)s.")
                rows = shorten(", ".join(map(str, sheet.passed_over)), 200)
                yield self._in(sheet.index, note % {"rows": rows})

    def place(self, row: Row, column: str = "") -> str:
        place = _("Rad %(row)s, kolumn %(column)s") if column else _("Rad %(row)s")
        return self._in(row.sheet, place % {"row": row.number, "column": column})

    def _in(self, sheet: int, text: str) -> str:
        return f"{self.sheets[sheet].name} – {text}" if len(self.sheets) > 1 else text


def read(sheets: list[Sheet], types: TypeNames, choices: Choices) -> Reading:
    readings = [
        SheetReading(index, sheet.name, find_layout(sheet, types, choices.of(index)))
        for index, sheet in enumerate(sheets)
    ]
    likely = _likely_sheets(sheets, readings)
    room = MAX_SCENARIOS
    for sheet, reading in zip(sheets, readings, strict=True):
        chosen = choices.of(reading.index)
        reading.picked = reading.index in likely if chosen.picked is None else chosen.picked
        reading.faults = list(reading.layout.faults())
        reading.overlooked = not reading.picked and _may_hold_scenarios(sheet, reading)
        if reading.picked and not reading.faults:
            try:
                read_rows(sheet, reading, types, choices, room)
            except UnreadableError as error:  # the admin may yet pick other sheets
                reading.rows, reading.faults = [], [str(error)]
            room -= len(reading.rows)
    return Reading(readings)


def _may_hold_scenarios(sheet: Sheet, reading: SheetReading) -> bool:
    filled = sum(bool(column.sample) for column in reading.layout.columns)
    set_aside = sheet.hidden or _ABOUT_THE_FILE.fullmatch(fold(sheet.name))
    return bool(reading.faults) and filled > 1 and not set_aside


def _likely_sheets(sheets: list[Sheet], readings: list[SheetReading]) -> set[int]:
    """Instructions and hidden lists are passed by, unless they are all there is."""

    def promise(reading: SheetReading) -> tuple[bool, ...]:
        layout = reading.layout
        filled = any(column.sample for column in layout.columns if column.role)
        return (
            filled and {"text", "required"} <= layout.fields,
            not sheets[reading.index].hidden,
            not _ABOUT_THE_FILE.fullmatch(fold(reading.name)),
        )

    best = max(map(promise, readings), default=())
    likely = [reading.index for reading in readings if promise(reading) == best]
    if best and not best[0]:
        return {max(likely, key=lambda index: sum(map(len, sheets[index].rows.values())))}
    return set(likely)
