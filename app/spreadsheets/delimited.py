"""Text with semicolons, commas or tabs between the cells.

The csv module does not do here: it drops the quotation marks from a line of dialogue that
Google Sheets saves unquoted, and lets one unclosed mark swallow the rows below without a word.
"""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from app.spreadsheets.headers import HEADER_SEARCH_ROWS, ends_sentence, known_headers
from app.spreadsheets.sheet import Budget, Sheet, UnreadableError

_SEPARATORS = ";\t,|"
_SEP_LINE = re.compile(r'"?sep=(.)"?[;,\t ]*\n', re.IGNORECASE)
_SAMPLE = 100_000
_ENDS_A_CELL = re.compile(r"[;,|]\S|\t")  # in a sentence, a space follows
_MARKDOWN_RULE = re.compile(r"^[ |:]*-[ |:-]*$", re.MULTILINE)
# Excel shows this apostrophe instead of running what follows it as a formula.
_FORMULA_GUARD = re.compile(r"'(?='*[=+\-@])")
_NEEDS_GUARD = re.compile(r"'*[=+\-@]")


def guard(text: str) -> str:
    return "'" + text if _NEEDS_GUARD.match(text) else text


def read_delimited(text: str, budget: Budget) -> Sheet:
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    likeliest_first = _SEPARATORS
    if stated := _SEP_LINE.match(text):
        text = text[stated.end() :]
        likeliest_first = stated[1].strip('"') + _SEPARATORS
    separator = max(likeliest_first, key=lambda each: _fit(text[:_SAMPLE], each))
    if _fit(text[:_SAMPLE], separator)[0] < 2 and _is_prose(text[:_SAMPLE]):
        return _split(text, "\t", budget)
    if separator == "|" and _MARKDOWN_RULE.search(text):
        return _markdown_table(text, budget)
    sheet = _split(text, separator, budget)
    if separator == "," and _even_rows(sheet) < len(sheet.rows):
        # It may be the lines of `split_column_a`, saved as text again.
        return max(sheet, _resplit(_split(text, ";", Budget())), key=_even_rows)
    return sheet


def _is_prose(sample: str) -> bool:
    """Whether the file is a list of texts, one to a line, whose commas belong to the texts."""
    lines = [line for line in map(str.strip, sample.split("\n")) if line]
    sentences = [line for line in lines if ends_sentence(line) and not _ENDS_A_CELL.search(line)]
    return len(sentences) * 2 >= len(lines)


def _markdown_table(text: str, budget: Budget) -> Sheet:
    """As a chat writes it, with dashes below the headers, **bold** and <br>."""
    sheet = _split(_MARKDOWN_RULE.sub("", text).replace("**", ""), "|", budget)
    for cells in sheet.rows.values():
        cells.update({column: re.sub("<br ?/?>", "\n", cell) for column, cell in cells.items()})
    return sheet


def split_column_a(sheet: Sheet) -> Sheet:
    """Swedish Excel opens a file with commas as whole lines in column A, and saves it so."""
    first = next(iter(sheet.rows.values()), {})
    headers = known_headers(dict(enumerate(first.get(1, "").split(","))))
    return _resplit(sheet) if len(first) == 1 and {"text", "required"} <= headers else sheet


def _resplit(sheet: Sheet) -> Sheet:
    lines, last = [], 1
    for number, cells in sheet.rows.items():
        lines.append("\n" * min(number - last, HEADER_SEARCH_ROWS) + ";".join(cells.values()))
        last = number
    return _split("".join(lines), ",", Budget())


def _even_rows(sheet: Sheet) -> int:
    return max(Counter(width for width in sheet.widths.values() if width > 1).values(), default=0)


def _fit(sample: str, separator: str) -> tuple[int, int]:
    """Scores a separator by known headers, then by rows of equal width: prose has commas too."""
    with suppress(UnreadableError):
        sheet = _split(sample, separator, Budget())
        top = islice(sheet.rows.values(), HEADER_SEARCH_ROWS)
        headers = max((len(known_headers(row)) for row in top if len(row) > 1), default=0)
        return headers, _even_rows(sheet)
    return 0, 0


def _split(text: str, separator: str, budget: Budget) -> Sheet:
    sheet = Sheet()
    for row, column, cell, misquoted in _cells(text, separator):
        sheet.put(row, column, cell[1:] if _FORMULA_GUARD.match(cell) else cell, budget)
        if row in sheet.rows:
            sheet.widths[row] = column
        if misquoted:
            sheet.misquoted.add(row)
    return sheet


def _cells(text: str, separator: str) -> Iterator[tuple[int, int, str, bool]]:
    """Yields row, column, text and whether its quoting is broken. A run of empty cells is one."""
    between = re.escape(separator)
    empty_rows = re.compile(rf"[{between}\s]*\n")
    field = re.compile(
        rf'(?: *+"((?:[^"]++|"")*+)" *(?={between}|\n|\Z)|([^{between}\n]*))({between}*)(\n?)'
    )
    position, row, column = 0, 1, 1
    while position < len(text):
        if column == 1 and (empty := empty_rows.match(text, position)):
            row += empty[0].count("\n")
            position = empty.end()
        found = field.match(text, position)
        assert found  # an empty field matches anywhere
        quoted, bare, separators, line_end = found.groups()
        if quoted is None:
            unclosed = bare.lstrip().startswith('"') and bare.count('"') % 2 == 1
            yield row, column, bare, unclosed
        else:
            yield row, column, quoted.replace('""', '"'), False
        position, column = found.end(), column + len(separators)
        if line_end:
            if separators:
                yield row, column, "", False
            row, column = row + 1, 1
