"""Our own format, read as a sheet so that it meets the same checks as any other file."""

import re
import tomllib
from typing import Any

from pydantic import ValidationError

from app.i18n import _
from app.languages import language_code
from app.library.set_file import SetFile
from app.spreadsheets.encoding import repair
from app.spreadsheets.sheet import Budget, Sheet, UnreadableError
from app.text import clean, shorten

_SCENARIO_START = re.compile(r"\s*\[\[\s*scenarios\s*\]\]")
_LINE_IN_ERROR = re.compile(r"at line (\d+)")
# tomllib's time and memory grow with the square of a dotted key's length.
_LONG_KEY = re.compile(
    r"""(?:^|[{,\[])[ \t]*+(?:(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*\.[ \t]*){50}""", re.M
)


def read_toml(text: str, budget: Budget) -> tuple[Sheet, SetFile]:
    """The scenarios, each in the row of the line where it starts, and the set's own details."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    document = _parse(text)
    entries = document.pop("scenarios", [])
    if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
        raise UnreadableError(_("Varje scenario ska börja med raden [[scenarios]]."))
    lines = [n for n, line in enumerate(text.split("\n"), 1) if _SCENARIO_START.match(line)]
    if len(lines) != len(entries):
        lines = list(range(1, len(entries) + 1))
    sheet, columns = Sheet(), {"text": 1, "required": 2}
    for line, entry in zip(lines, entries, strict=True):
        for key, value in _flattened(entry, line).items():
            column = columns.setdefault(key, len(columns) + 1)
            sheet.put(line, column, _as_cell(value, line, key), budget)
    sheet.keys = {column: key for key, column in columns.items()}
    return sheet, _details(document)


def _parse(text: str) -> dict[str, Any]:
    line = text.rstrip().count("\n") + 1
    try:
        if not _LONG_KEY.search(text):
            return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        if stated := _LINE_IN_ERROR.search(str(error)):
            line = int(stated[1])
    message = _("Rad %(row)s följer inte formatet TOML. Se över citattecken och hakparenteser.")
    raise UnreadableError(message % {"row": line})


def _flattened(entry: dict[str, Any], line: int) -> dict[str, Any]:
    """With translations under the headers that a spreadsheet gives them, such as "text [en]"."""
    translations = entry.pop("translations", {})
    if not isinstance(translations, dict) or not all(
        language_code(code) and isinstance(texts, dict) for code, texts in translations.items()
    ):
        message = _(
            "Rad %(row)s: en översättning ska börja med en rad som [scenarios.translations.en], "
            "med språkets kod sist."
        )
        raise UnreadableError(message % {"row": line})
    for code, texts in translations.items():
        entry |= {f"{key} [{code}]": text for key, text in ({"text": ""} | texts).items()}
    return entry


def _as_cell(value: object, line: int, key: str) -> str:
    parts = value if isinstance(value, list) else [value]
    if any(isinstance(part, list | dict) for part in parts):
        message = _("Rad %(row)s: ”%(key)s” ska vara en text eller en lista med texter.")
        raise UnreadableError(message % {"row": line, "key": shorten(key)})
    return "\n".join(map(str, parts))


def _details(document: dict[str, Any]) -> SetFile:
    texts = {key: clean(repair(value)) for key, value in document.items() if isinstance(value, str)}
    try:
        return SetFile.model_validate(
            {"slug": "", "name": "", **document, **texts, "scenarios": []}
        )
    except ValidationError as error:
        keys = ", ".join(shorten(str(fault["loc"][0])) for fault in error.errors()[:10])
        message = _("Överst i filen finns uppgifter som är okända eller har fel värde: %(keys)s.")
        raise UnreadableError(message % {"keys": keys}) from error
