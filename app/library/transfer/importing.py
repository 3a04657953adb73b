"""An import from start to end: all of a file is stored, or none of it."""

from dataclasses import dataclass, replace
from datetime import datetime

from sqlmodel import Session

from app.db.tables.library import ScenarioSet
from app.library.sheets.opening import OpenedFile, open_file
from app.library.sheets.reading import Reading, read
from app.library.sheets.type_names import TypeNames
from app.library.transfer.destination import Planner, Wishes
from app.library.transfer.plan import Plan
from app.library.transfer.storing import store


@dataclass(frozen=True)
class Import:
    """A file that has been read. Reading is the slow part, so it comes before the transaction."""

    file_name: str
    file: OpenedFile
    reading: Reading
    types: TypeNames
    wishes: Wishes

    def revised(self, wishes: Wishes) -> "Import":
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


def read_import(file_name: str, content: bytes, types: TypeNames, wishes: Wishes) -> Import:
    file = open_file(file_name, content)
    return Import(file_name, file, read(file.sheets, types, wishes), types, wishes)
