"""What each of a sheet's columns holds: as its header says, or as an admin has chosen."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import fmean

from pydantic import BaseModel

from app.i18n import _
from app.spreadsheets.headers import (
    FIELDS,
    LIST_FIELDS,
    Header,
    field_of,
    find_header,
    recognise,
    without_aside,
)
from app.spreadsheets.sheet import MAX_COLUMNS, Sheet, column_letter
from app.spreadsheets.type_names import TypeNames
from app.text import clean, shorten


class SheetOptions(BaseModel):
    """Keyed by the file's own row and column numbers. None leaves it to us."""

    picked: bool | None = None
    header_row: int | None = None  # 0 for a sheet without headers
    columns: dict[int, str] = {}  # to a role, as in layout.Column
    mended: dict[int, dict[str, str]] = {}  # a row's fields, as typed anew
    left_out: set[int] = set()
    kept_apart: set[int] = set()  # new, however like a stored scenario they look


class ReadOptions(BaseModel):
    sheets: dict[int, SheetOptions] = {}
    types: dict[str, str] = {}  # an unknown word, folded, to a type's key or to "" for none

    def of(self, sheet: int) -> SheetOptions:
        if sheet not in self.sheets:
            self.sheets[sheet] = SheetOptions()
        return self.sheets[sheet]


_SHORTEST_USUAL_TEXT = 30
_SAMPLE = 50


@dataclass
class Column:
    number: int
    header: str
    letter: str
    sample: list[str]
    role: str = ""  # a field, "required:KEY" or "accepted:KEY" for a type's own, or "" if ignored

    @property
    def field(self) -> str:
        return self.role.partition(":")[0]

    @property
    def type_key(self) -> str:
        return self.role.partition(":")[2]

    @property
    def label(self) -> str:
        header = shorten(self.header)
        return f"{self.letter} ({header})" if self.letter and header else self.letter or header

    @property
    def usual_length(self) -> float:
        return fmean(map(len, self.sample)) if self.sample else 0


@dataclass(frozen=True)
class Layout:
    header: Header
    columns: list[Column]

    @property
    def fields(self) -> frozenset[str]:
        return frozenset(column.field for column in self.columns if column.role)

    @property
    def ignored(self) -> list[Column]:
        return [column for column in self.columns if not column.role]

    def holding(self, field: str) -> list[Column]:
        return [column for column in self.columns if column.field == field]

    def faults(self) -> Iterator[str]:
        if "text" not in self.fields:
            yield _("Ingen kolumn har rubriken ”scenario”.")
        if "required" not in self.fields:
            yield _("Ingen kolumn har rubriken ”våldstyper”, eller en våldstyp som rubrik.")
        for field in FIELDS:
            if field not in LIST_FIELDS and len(rivals := self.holding(field)) > 1:
                message = _("Kolumn %(first)s och %(second)s gäller samma sak. Behåll en av dem.")
                yield message % {"first": rivals[0].label, "second": rivals[1].label}


def roles(types: TypeNames) -> list[str]:
    own = [f"{field}:{key}" for field in ("required", "accepted") for key in types.names]
    return ["", *FIELDS, *own]


def find_layout(sheet: Sheet, types: TypeNames, options: SheetOptions) -> Layout:
    header = find_header(sheet, types, options.header_row)
    columns = _columns(sheet, header)
    allowed = roles(types)
    chosen = {number: role for number, role in options.columns.items() if role in allowed}
    for column in columns:
        column.role = chosen.get(column.number, "")
    undecided = [column for column in columns if column.number not in chosen]
    _assign_types(undecided, header, types)
    _assign_fields([column for column in undecided if not column.role], set(chosen.values()))
    if any(column.role == "required" for column in columns):
        _drop_namesakes(undecided, types)
    return Layout(header, columns)


def _columns(sheet: Sheet, header: Header) -> list[Column]:
    samples = defaultdict[int, list[str]](list)
    for row, cells in sheet.rows.items():
        if row > header.last_row:
            for number, cell in cells.items():
                if len(samples[number]) < _SAMPLE and cell != header.names.get(number):
                    samples[number].append(cell)
    return [
        Column(
            number,
            header.names.get(number, ""),
            column_letter(number) if header.lettered else "",
            [clean(cell) for cell in samples[number]],
        )
        for number in sorted({*header.names, *samples})[:MAX_COLUMNS]
    ]


def _assign_types(columns: list[Column], header: Header, types: TypeNames) -> None:
    field = "required"
    for column in columns:
        if group := header.groups.get(column.number):
            field = "accepted" if field_of(group) == "accepted" else "required"
        if key := types.find(without_aside(column.header)):
            column.role = f"{field}:{key}"


def _assign_fields(columns: list[Column], taken: set[str]) -> None:
    claims = defaultdict[str, list[tuple[int, Column]]](list)
    for column in columns:
        if found := recognise(column.header):
            claims[found[0]].append((found[1], column))
    for field, rivals in claims.items():
        if field in taken and field not in LIST_FIELDS:
            continue
        filled = [(rank, column) for rank, column in rivals if column.sample] or rivals[:1]
        if field == "text":
            filled = _without_labels(filled, may_be_title="title" not in {*claims, *taken})
        best = min(rank for rank, _column in filled)
        for rank, column in filled:
            column.role = field if rank == best else ""


def _without_labels(
    rivals: list[tuple[int, Column]], *, may_be_title: bool
) -> list[tuple[int, Column]]:
    """Beside a long "Beskrivning", a short "Scenario" holds numbers or titles."""
    prose = [rival for rival in rivals if rival[1].usual_length >= _SHORTEST_USUAL_TEXT]
    if prose and may_be_title:
        for rank, column in rivals:
            outranks = rank < min(rank for rank, _column in prose)
            if outranks and not "".join(column.sample).isdigit():
                column.role = "title"
                break
    return prose or rivals


def _drop_namesakes(columns: list[Column], types: TypeNames) -> None:
    """Beside "Våldstyper", a column "Material" without marks is about something else."""
    for column in columns:
        key = column.type_key
        if key and column.sample and not any(types.mark(cell, key) for cell in column.sample):
            column.role = ""
