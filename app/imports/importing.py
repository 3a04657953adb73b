"""An import from start to end: all of a file is stored, or none of it."""

import hashlib
from dataclasses import dataclass, replace
from datetime import datetime

from sqlmodel import Session, col, select

from app.db.tables.library import Scenario, ScenarioSet
from app.imports.destination import Destination, ImportOptions
from app.imports.diff import RowDiff, SetDiff
from app.library.in_bulk import OUR_KEY, reserve_places, save_revisions
from app.library.set_file import SetFile
from app.library.sets import add_set
from app.spreadsheets.files import Spreadsheet, open_file
from app.spreadsheets.parsing import ParsedFile, read
from app.spreadsheets.type_names import TypeNames
from app.text import clean


@dataclass(frozen=True)
class Import:
    """A file that has been read. That is slow, so it comes before any transaction."""

    file_name: str
    file: Spreadsheet
    parsed: ParsedFile
    types: TypeNames
    options: ImportOptions

    def revised(self, options: ImportOptions) -> "Import":
        if (options.sheets, options.types) == (self.options.sheets, self.options.types):
            return replace(self, options=options)
        return replace(self, options=options, parsed=read(self.file.sheets, self.types, options))

    def diffs(self, session: Session, *, ask: bool) -> list[SetDiff]:
        destination = Destination(session, self.types, self.options)
        return destination.diffs(self.file_name, self.file, self.parsed, ask=ask)

    def faults(self, diffs: list[SetDiff]) -> list[str]:
        """The file's own, and those that arise only together with what a set already holds."""
        return [
            *self.parsed.faults(),
            *(
                f"{self.parsed.place(entry.row)}: {fault.message}"
                for diff in diffs
                for entry in diff.rows
                if not entry.row.faults
                for fault in entry.faults
            ),
        ]

    def leave_out_faulty_rows(self) -> None:
        for row in self.parsed.rows:
            if row.faults:
                self.options.of(row.sheet).left_out.add(row.number)

    def save(
        self, session: Session, diffs: list[SetDiff], author: str, now: datetime
    ) -> list[ScenarioSet]:
        """The diffs must have no faults, and come from this same transaction."""
        sets = [store(session, diff, self.file.details, author, now) for diff in diffs]
        if self.options.publish:
            for each in sets:
                each.published, each.archived = True, False
        return sets


def read_import(file_name: str, content: bytes, types: TypeNames, options: ImportOptions) -> Import:
    file = open_file(file_name, content)
    return Import(file_name, file, read(file.sheets, types, options), types, options)


_DETAILS = {"description", "language", "min_age", "max_age", "model_written", "reviewed_by"}


def changed_details(stored: ScenarioSet, file: SetFile | None) -> dict[str, object]:
    """What a .toml file says about the set itself, where the set says otherwise."""
    stated = file.model_dump(include=_DETAILS, exclude_unset=True) if file else {}
    old = stored.model_dump(include=_DETAILS)
    old |= {name: clean(value) for name, value in old.items() if isinstance(value, str)}
    return {name: value for name, value in stated.items() if old[name] != value}


def store(
    session: Session, diff: SetDiff, details: SetFile | None, author: str, now: datetime
) -> ScenarioSet:
    slug = details.slug if details and details.name == diff.name else ""
    into = diff.into or add_set(session, diff.name, slug)
    into.sqlmodel_update(changed_details(into, details))
    added = diff.having("added")
    ids = reserve_places(session, into.id, _free_places(session, into.id, added))
    texts = {scenario_id: entry.content for scenario_id, entry in zip(ids, added, strict=True)}
    texts |= {entry.stored.id: entry.content for entry in diff.having("changed") if entry.stored}
    save_revisions(session, texts, author, now)
    return into


def _free_places(session: Session, set_id: int, rows: list[RowDiff]) -> list[tuple[str, int]]:
    query = select(Scenario.key, Scenario.position).where(col(Scenario.set_id) == set_id)
    positions = dict(session.exec(query).all())
    last, taken = max(positions.values(), default=0), set(positions)
    return [(_claim_key(entry, taken), position) for position, entry in enumerate(rows, last + 1)]


def _claim_key(entry: RowDiff, taken: set[str]) -> str:
    key = entry.row.id
    while not key or key in taken:
        seed = f"{key}{len(taken)}{entry.content.text}"
        key = OUR_KEY + hashlib.sha256(seed.encode()).hexdigest()[:8]
    taken.add(key)
    return key
