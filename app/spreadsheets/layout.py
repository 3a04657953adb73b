"""What each of a sheet's columns holds: as its header says, or as an admin has chosen."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import fmean

from pydantic import BaseModel

from app.i18n import SWEDISH, _
from app.languages import find_language
from app.library.scenario import TRANSLATED_FIELDS
from app.library.topics import sounds_sensitive
from app.spreadsheets.headers import (
    LIST_FIELDS,
    Header,
    asks_about,
    field_labels,
    field_of,
    find_header,
    last_aside,
    only_translates,
    recognise,
    translated,
    without_aside,
)
from app.spreadsheets.sheet import MAX_COLUMNS, Sheet, column_letter
from app.spreadsheets.type_names import TypeNames
from app.text import clean, shorten

_SHORTEST_USUAL_TEXT = 30
_SAMPLE = 50


class SheetOptions(BaseModel):
    """What an admin has decided, by the file's own row and column numbers. None means guess."""

    picked: bool | None = None
    header_row: int | None = None  # 0 for a sheet without headers
    columns: dict[int, str] = {}  # to a role, as in Column
    paragraphs: bool | None = None  # whether rows that share merged types are one scenario
    left_out: set[int] = set()
    kept_apart: set[int] = set()  # new, however like a stored scenario they look
    older: set[int] = set()  # whose older texts are to replace the set's newer ones
    yes: dict[int, str] = {}  # to the checksum of the change that was agreed to
    # A text that is typed in the preview replaces one cell, whatever its column comes to hold.
    cells: dict[int, dict[int, str]] = {}
    # Types and topics may come from many columns, or none. A mended field replaces only the
    # columns that the admin saw in it, so a column that is mapped later adds to it.
    mended: dict[int, dict[str, str]] = {}
    replaced: dict[int, dict[str, list[int]]] = {}

    @property
    def mended_rows(self) -> set[int]:
        return {*self.cells, *self.mended}

    def mend(self, row: int, field: str, text: str, columns: list[int]) -> None:
        if columns and field not in LIST_FIELDS:
            self.cells.setdefault(row, {})[columns[0]] = text
        else:
            self.mended.setdefault(row, {})[field] = text
            self.replaced.setdefault(row, {})[field] = columns

    def replaces(self, row: int, field: str, column: int) -> bool:
        """Whether a correction replaces this column.

        One stored by 1.0.0 names none, and replaces all.
        """
        if field not in self.mended.get(row, ()):
            return False
        return column in self.replaced.get(row, {}).get(field, [column])


class ReadOptions(BaseModel):
    sheets: dict[int, SheetOptions] = {}
    types: dict[str, str] = {}  # an unknown word's spelling, to a type's key or to "" for none

    def of(self, sheet: int) -> SheetOptions:
        if sheet not in self.sheets:
            self.sheets[sheet] = SheetOptions()
        return self.sheets[sheet]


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
    languages: list[str]  # of the translations that the headers name

    @property
    def fields(self) -> frozenset[str]:
        return frozenset(column.field for column in self.columns if column.role)

    @property
    def only_translates(self) -> bool:
        return only_translates(self.fields)

    @property
    def ignored(self) -> list[Column]:
        return [column for column in self.columns if not column.role]

    def holding(self, field: str) -> list[Column]:
        return [column for column in self.columns if column.field == field]

    def sources(self, field: str) -> list[int]:
        """The columns that a field is read from. A type's own column may say "(x)", accepted."""
        return [
            c.number
            for c in self.columns
            if c.field == field or (c.type_key and field == "accepted")
        ]

    def faults(self) -> Iterator[str]:
        if "text" not in self.fields and not (self.only_translates and "id" in self.fields):
            yield _("Ingen kolumn har rubriken ”scenario”.")
            if "required" not in self.fields:
                yield no_types_column()
        for field in sorted(self.fields):
            if field not in LIST_FIELDS and len(rivals := self.holding(field)) > 1:
                message = _("Kolumn %(first)s och %(second)s gäller samma sak. Behåll en av dem.")
                yield message % {"first": rivals[0].label, "second": rivals[1].label}


def no_types_column() -> str:
    return _("Ingen kolumn har rubriken ”våldstyper”, eller en våldstyp som rubrik.")


def roles(types: TypeNames, languages: list[str]) -> list[str]:
    own = [f"{field}:{key}" for field in ("required", "accepted") for key in types.names]
    return ["", *field_labels(languages), *own]


def find_layout(sheet: Sheet, types: TypeNames, options: SheetOptions) -> Layout:
    header = find_header(sheet, types, options.header_row)
    columns = _columns(sheet, header)
    languages = _languages(columns)
    allowed = roles(types, languages)
    chosen = {number: role for number, role in options.columns.items() if role in allowed}
    for column in columns:
        column.role = chosen.get(column.number, "")
    undecided = [column for column in columns if column.number not in chosen]
    taken = set(chosen.values())
    if header.names:
        _assign_types(undecided, header, types)
        has_marks = any(column.role for column in undecided)
        _assign_translations(undecided, languages)
        _assign_fields([c for c in undecided if not c.role], taken, has_marks=has_marks)
        for column in undecided:  # a column "Känsligt" with an x in some rows
            ticks = sounds_sensitive(column.header) and any(
                types.mark(c, "") for c in column.sample
            )
            column.role = column.role or ("topics" if ticks else "")
    else:
        _assign_by_content(columns, types, chosen)
    if any(column.role == "required" for column in columns):
        _drop_namesakes(undecided, types)
    return Layout(header, columns, languages)


def _languages(columns: list[Column]) -> list[str]:
    """Those of the translations. Brackets after a header may also hold a mere note.

    "titel [en]" or "titel [engelska]" is a translation. So is "scenario (en)" beside "scenario".
    """
    languages, seen = [], set()
    known = (column for column in columns if field_of(column.header) in TRANSLATED_FIELDS)
    codes = [(find_language(last_aside(column.header)) or "", column) for column in known]
    for code, column in sorted(codes, key=lambda each: (bool(each[0]), each[0] != SWEDISH)):
        found = recognise(column.header)
        as_exported = code != SWEDISH and column.header.endswith("]")
        if code and (as_exported or found in seen):
            languages.append(code)
        seen.add(found)
    return list(dict.fromkeys(languages))


def _assign_translations(columns: list[Column], languages: list[str]) -> None:
    for column in columns:
        field, language = field_of(column.header), find_language(last_aside(column.header))
        if field in TRANSLATED_FIELDS and language and language in languages:
            column.role = translated(field, language)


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
        if key := types.find(without_aside(column.header)) or _asked_type(column.header, types):
            column.role = f"{field}:{key}"


def _asked_type(header: str, types: TypeNames) -> str | None:
    """A form's grid has a column for each type: "Vilka våldstyper finns? [Fysiskt]"."""
    return types.find(last_aside(header)) if asks_about(header) == "required" else None


def _assign_fields(columns: list[Column], taken: set[str], *, has_marks: bool) -> None:
    claims = defaultdict[str, list[tuple[int, Column]]](list)
    for column in columns:
        if found := recognise(column.header):
            claims[found[0]].append((found[1], column))
    missing = {"text"} if has_marks else {"text", "required"}
    missing -= claims.keys()
    for column in columns:
        if not recognise(column.header) and (field := asks_about(column.header)) in missing:
            claims[field].append((0, column))
    for field, rivals in claims.items():
        if field in taken and field not in LIST_FIELDS:
            continue
        filled = [(rank, column) for rank, column in rivals if column.sample] or rivals[:1]
        if field == "text":
            filled = _without_labels(filled, may_be_title="title" not in {*claims, *taken})
        best = min(rank for rank, _column in filled)
        for rank, column in filled:
            column.role = field if rank == best else ""


def _assign_by_content(columns: list[Column], types: TypeNames, chosen: dict[int, str]) -> None:
    """Without headers: the types if only one column has them, and the longest texts."""
    of_types = [c for c in columns if sum(map(types.only_types, c.sample)) * 2 >= len(c.sample)]
    if len(of_types) == 1 and of_types[0].number not in chosen:
        of_types[0].role = "required"
    others = [c for c in columns if c not in of_types and c.number not in chosen]
    if others and "text" not in chosen.values():
        max(others, key=lambda column: column.usual_length).role = "text"


def _without_labels(
    rivals: list[tuple[int, Column]], *, may_be_title: bool
) -> list[tuple[int, Column]]:
    """Passes over a short "Scenario" column beside a long "Beskrivning": it holds only labels."""
    prose = [rival for rival in rivals if rival[1].usual_length >= _SHORTEST_USUAL_TEXT]
    if prose and may_be_title:
        for rank, column in rivals:
            outranks = rank < min(rank for rank, _column in prose)
            if outranks and not "".join(column.sample).isdigit():
                column.role = "title"
                break
    return prose or rivals


def _drop_namesakes(columns: list[Column], types: TypeNames) -> None:
    """Ignores a column that is named like a type, such as "Material", but holds no marks."""
    for column in columns:
        key = column.type_key
        if key and column.sample and not any(types.mark(cell, key) for cell in column.sample):
            column.role = ""
