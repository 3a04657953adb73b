"""Whatever the bytes, a file is read or refused in words. It never crashes the reader."""

import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.library.faults import faults
from app.spreadsheets.sheet import UnreadableError
from app.spreadsheets.writing import template
from tests.spreadsheets.files import TABLE, TYPES, reading, swedish_excel, unzipped, zipped

HERE = Path(__file__).parent
SAMPLES = {
    "fil.csv": swedish_excel(TABLE),
    "fil.toml": template("toml", TYPES),
    "fil.xlsx": (HERE / "libreoffice.xlsx").read_bytes(),
    "fil.ods": (HERE / "libreoffice.ods").read_bytes(),
}
PIECES = [*TABLE[0], "fysiskt", "x", "sep=", *';;;,\t\n\n\r"\x00\ufeff\\]^-', "Ã¥", "[[scenarios]]"]
VALUES = ["", "0", "-1", "1e999", "nan", "9" * 30, "A0", "A1:", "ZZZZ1", "B9:A1", "s", "b", "ö"]
seeded = settings(derandomize=True, deadline=None, max_examples=100)


def assert_read_or_refused(content, name):
    try:
        found = reading(content, name)
    except UnreadableError as error:
        said = [str(error)]
    else:
        said = [*found.faults(), *found.notes(), *(row.content.text for row in found.rows)]
        for row in found.rows:
            assert row.faults or not list(faults(row.content, TYPES.in_use))
    assert said
    assert b"\x00" not in "".join(said).encode()


@seeded
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=40), st.booleans())
def test_jumbled_text(pieces, as_toml):
    assert_read_or_refused("".join(pieces), "fil.toml" if as_toml else "fil.csv")


@pytest.mark.parametrize("name", SAMPLES)
@seeded
@given(random=st.randoms(use_true_random=False), junk=st.binary(max_size=8))
def test_a_file_with_some_bytes_changed(name, random, junk):
    content = SAMPLES[name]
    at = random.randrange(len(content))
    assert_read_or_refused(content[:at] + junk + content[at + random.randrange(9) :], name)


@pytest.mark.parametrize(
    ("name", "part"), [("fil.xlsx", "xl/worksheets/sheet2.xml"), ("fil.ods", "content.xml")]
)
@seeded
@given(random=st.randoms(use_true_random=False))
def test_a_workbook_with_some_values_changed(name, part, random):
    parts = unzipped(SAMPLES[name])
    for _change in range(5):
        old = random.choice(list(re.finditer(r'(?<==")[^"]{1,9}(?=")|(?<=<v>)[^<]*', parts[part])))
        parts[part] = old.string[: old.start()] + random.choice(VALUES) + old.string[old.end() :]
    assert_read_or_refused(zipped(parts), name)
