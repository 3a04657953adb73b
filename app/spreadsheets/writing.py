"""A set as a file that Swedish Excel opens correctly, and that imports again unchanged."""

import csv
from collections.abc import Callable, Sequence
from io import StringIO
from typing import NamedTuple

import tomli_w

from app.i18n import SWEDISH
from app.library.set_file import FileScenario, SetFile
from app.spreadsheets.columns import FIELDS, HEADERS
from app.spreadsheets.delimited import guard
from app.spreadsheets.rows import as_fields
from app.spreadsheets.type_names import TypeNames
from app.text import clean


def as_csv(file: SetFile, types: TypeNames) -> bytes:
    """Swedish Excel splits on semicolons, and needs the BOM to know UTF-8."""
    text = StringIO()
    rows = ([guard(cell) for cell in row] for row in _table(file, types))
    csv.writer(text, delimiter=";").writerows(rows)
    return text.getvalue().encode("utf-8-sig")


def as_xlsx(file: SetFile, types: TypeNames, guide: Sequence[str] = ()) -> bytes:
    from app.spreadsheets.workbook import scenario_workbook  # openpyxl is slow to import

    title = "Scenarier" if file.language == SWEDISH else "Scenarios"
    return scenario_workbook(title, _table(file, types), guide)


def as_toml(file: SetFile, _types: TypeNames) -> bytes:
    details = file.model_dump(exclude={"scenarios"}, exclude_none=True)
    # One table at a time, or short scenarios would be written inline, a whole one to a line.
    scenarios = [
        "[[scenarios]]\n" + tomli_w.dumps(scenario.model_dump()) for scenario in file.scenarios
    ]
    if not scenarios:
        details["scenarios"] = []
    return "\n".join([tomli_w.dumps(details), *scenarios]).encode()


class Format(NamedTuple):
    write: Callable[[SetFile, TypeNames], bytes]
    media_type: str


FORMATS = {
    "xlsx": Format(as_xlsx, "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
    "csv": Format(as_csv, "text/csv; charset=utf-8"),
    "toml": Format(as_toml, "application/toml"),
}


def _table(file: SetFile, types: TypeNames) -> list[list[str]]:
    headers = [HEADERS[field][file.language != SWEDISH] for field in FIELDS]
    return [headers, *(_row(scenario, types, file.language) for scenario in file.scenarios)]


def _row(scenario: FileScenario, types: TypeNames, language: str) -> list[str]:
    cells = as_fields(scenario.id, scenario.content, types, language)
    return [clean(cells[field]) for field in FIELDS]
