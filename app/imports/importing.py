"""An import from start to end: all of a file is stored, or none of it."""

from dataclasses import dataclass, replace
from datetime import datetime

from sqlmodel import Session

from app.db.tables.library import ScenarioSet
from app.imports.destination import ImportOptions, Planner
from app.imports.plan import Plan
from app.imports.storing import store
from app.spreadsheets.opening import OpenedFile, open_file
from app.spreadsheets.reading import Reading, read
from app.spreadsheets.type_names import TypeNames


@dataclass(frozen=True)
class Import:
    """A file that has been read. Reading is the slow part, so it comes before the transaction."""

    file_name: str
    file: OpenedFile
    reading: Reading
    types: TypeNames
    wishes: ImportOptions

    def revised(self, wishes: ImportOptions) -> "Import":
        if (wishes.sheets, wishes.types) == (self.wishes.sheets, self.wishes.types):
            return replace(self, wishes=wishes)
        return replace(self, wishes=wishes, reading=read(self.file.sheets, self.types, wishes))

    def plans(self, session: Session, *, ask: bool) -> list[Plan]:
        planner = Planner(session, self.types, self.wishes)
        return planner.plans(self.file_name, self.file, self.reading, ask=ask)

    def faults(self, plans: list[Plan]) -> list[str]:
        """The file's own, and those that arise only together with what a set already holds."""
        return [
            *self.reading.faults(),
            *(
                f"{self.reading.place(step.row)}: {fault.message}"
                for plan in plans
                for step in plan.steps
                if not step.row.faults
                for fault in step.faults
            ),
        ]

    def leave_out_faulty_rows(self) -> None:
        for row in self.reading.rows:
            if row.faults:
                self.wishes.of(row.sheet).left_out.add(row.number)

    def carry_out(
        self, session: Session, plans: list[Plan], author: str, now: datetime
    ) -> list[ScenarioSet]:
        """The plans must have no faults, and come from this same transaction."""
        sets = [store(session, plan, self.file.details, author, now) for plan in plans]
        if self.wishes.publish:
            for each in sets:
                each.published, each.archived = True, False
        return sets


def read_import(file_name: str, content: bytes, types: TypeNames, wishes: ImportOptions) -> Import:
    file = open_file(file_name, content)
    return Import(file_name, file, read(file.sheets, types, wishes), types, wishes)
