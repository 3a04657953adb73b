"""A sheet of cells, whatever kind of file held it, and the limits on a file's size."""

from dataclasses import dataclass, field
from typing import NamedTuple

from app.i18n import _

MAX_MEGABYTES = 5
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024
MAX_SCENARIOS = 5000
MAX_SHEETS = 100
MAX_COLUMNS = 200
MAX_CELLS = 300_000
MAX_CHARACTERS = 12_000_000

# Stands for a formula that no program has calculated, in the style of Excel's own errors.
UNCALCULATED = "#FORMEL!"

Cells = dict[int, str]


class UnreadableError(Exception):
    """The file as a whole is refused. The message says why, and what to do about it."""


def damaged() -> UnreadableError:
    return UnreadableError(
        _("Filen är skadad. Öppna den i ditt kalkylprogram och spara den på nytt som .xlsx.")
    )


def not_a_spreadsheet(kind: str = "") -> UnreadableError:
    """`kind` says what the file is instead, if we know."""
    message = _("Filen är inte ett kalkylark. Välj en fil av typen .xlsx, .ods, .csv eller .toml.")
    if kind:
        message = _(
            "Filen är %(kind)s, inte ett kalkylark. Kopiera scenarierna till ett kalkylark, "
            "ett per rad, och spara det som .xlsx."
        ) % {"kind": kind}
    return UnreadableError(message)


def too_large() -> UnreadableError:
    message = _("Filen är större än %(most)s MB. Ta bort bilder, eller dela upp den.")
    return UnreadableError(message % {"most": MAX_MEGABYTES})


def too_much() -> UnreadableError:
    return UnreadableError(
        _(
            "Filen innehåller för mycket för att läsas. Kopiera scenarierna till en ny fil, "
            "högst %(most)s åt gången."
        )
        % {"most": MAX_SCENARIOS}
    )


class Merge(NamedTuple):
    top: int
    left: int
    bottom: int
    right: int


@dataclass
class Budget:
    """What one file may still unpack to. A few bytes of a workbook can repeat a cell endlessly."""

    cells: int = MAX_CELLS
    characters: int = MAX_CHARACTERS

    def spend(self, cells: int, characters: int = 0) -> None:
        self.cells -= cells
        self.characters -= characters
        if self.cells < 0 or self.characters < 0:
            raise too_much()


@dataclass
class Sheet:
    """Only filled cells are kept, so empty ranges cost nothing. Rows and columns count from 1."""

    name: str = ""
    hidden: bool = False
    rows: dict[int, Cells] = field(default_factory=dict)
    merges: list[Merge] = field(default_factory=list)
    # Text files only: how many fields each row had, and the rows whose quotation marks are off.
    widths: dict[int, int] = field(default_factory=dict)
    misquoted: set[int] = field(default_factory=set)
    # Rows and columns of dates and numbers that the sheet may show otherwise than we read them.
    reformatted: list[tuple[int, int]] = field(default_factory=list)
    # A .toml file has keys instead of a row of headers.
    keys: Cells = field(default_factory=dict)

    def put(self, row: int, column: int, text: str, budget: Budget) -> None:
        if text and not text.isspace():
            budget.spend(1, len(text))
            self.rows.setdefault(row, {})[column] = text


def column_letter(column: int) -> str:
    before, last = divmod(column - 1, 26)
    return (column_letter(before) if before else "") + chr(ord("A") + last)
